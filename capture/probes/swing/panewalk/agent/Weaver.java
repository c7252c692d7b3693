package panewalk.agent;

import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import panewalk.swing.JoinPoints;
import panewalk.swing.Probe;

/** The woven methods, and what happens when the program reaches one. */
public final class Weaver implements IntConsumer {
    /**
     * Woven code calls the IntConsumer in this class's field. It is in java.lang since a class loader for
     * plug-ins may let no other package through.
     */
    public static final String BRIDGE = "java/lang/PanewalkJoinPoints";
    public static final String BRIDGE_FIELD = "listener";

    private static final int MAX_FUNCTIONS = 256;
    private static final int MAX_HITS = 32;
    /** A join point needs these before it can tell that the call is its own. */
    private static final String[] INDISPENSABLE = {"java/lang/Object", "java/lang/Thread", "java/lang/ref/",
                                                   "jdk/internal/"};

    private static final String LINES = System.getenv("PANEWALK_WEAVE");
    private static final List<WovenName> NAMES = LINES == null ? List.of() : WovenName.parseAll(LINES);
    private static final Set<Integer> FOUND = ConcurrentHashMap.newKeySet();
    private static final ThreadLocal<Boolean> INSIDE = new ThreadLocal<>();

    private static volatile AtomicIntegerArray hits;
    private static CompletableFuture<Set<String>> suggestions;

    private Weaver() {}

    static boolean isWanted() {
        return !NAMES.isEmpty();
    }

    public static List<WovenName> names() {
        return NAMES;
    }

    static void prepare() {
        beginStep();
        Agent.open(Object.class.getModule(), "java.lang");
        try {
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup());
            Class<?> bridge = lookup.defineClass(Agent.rewriter().bridge());
            bridge.getField(BRIDGE_FIELD).set(null, new Weaver());
        } catch (ReflectiveOperationException | RuntimeException failure) {
            Agent.turnOff("it cannot weave in this Java: " + failure);
        }
    }

    public static void beginStep() {
        if (isWanted()) {
            hits = new AtomicIntegerArray(2 * MAX_FUNCTIONS);
            JoinPoints.beginStep();
        }
    }

    public static boolean isProgram(ClassLoader loader) {
        return loader != null && loader != ClassLoader.getPlatformClassLoader() &&
            !"panewalk".equals(loader.getName());
    }

    public static boolean isWeavable(String className) {
        for (String prefix : INDISPENSABLE) {
            if (className.startsWith(prefix)) {
                return false;
            }
        }
        return true;
    }

    static boolean mayWeave(ClassLoader loader, String className) {
        for (WovenName name : NAMES) {
            if (name.fitsClass(className, isProgram(loader))) {
                return isWeavable(className) && (loader == null || !"panewalk".equals(loader.getName()));
            }
        }
        return false;
    }

    /** A method that is woven already exists, whichever class loader it came from. */
    public static void noteFound(WovenName name) {
        FOUND.add(name.number());
    }

    public static boolean isFound(WovenName name) {
        return name.later() || FOUND.contains(name.number());
    }

    /** Looks for the woven methods while the program starts. */
    static void startSearch() {
        if (isWanted() && Agent.isOn()) {
            suggestions = new CompletableFuture<>();
            Agent.startThread("search", () -> {
                try {
                    suggestions.complete(Agent.rewriter().findFunctions(Agent.loadedClasses()));
                } finally {
                    suggestions.complete(Set.of());
                }
            });
        }
    }

    /** Tells the runner which of the woven methods exist. */
    public static void reportFunctions() {
        if (suggestions != null) {
            Set<String> names = suggestions.join();
            List<WovenName> found = NAMES.stream().filter(Weaver::isFound).toList();
            Message message = new Message(Message.FUNCTIONS).u32(found.size());
            found.forEach(name -> message.u32(name.number()));
            message.u32(names.size());
            names.forEach(message::string);
            Link.post(message);
        }
    }

    /** Runs {@code task} so that the woven methods that it calls are no join points. */
    public static void unwoven(Runnable task) {
        Boolean before = INSIDE.get();
        INSIDE.set(Boolean.TRUE);
        try {
            task.run();
        } finally {
            INSIDE.set(before);
        }
    }

    /** The program is at {@code point}. Nothing is thrown at it. */
    @Override
    public void accept(int point) {
        if (INSIDE.get() != null || Agent.isOwnThread()) {
            return;
        }
        INSIDE.set(Boolean.TRUE);
        try {
            // Once over the limit, a hot method costs no more than these few tests.
            int earlier = hits.get(point) > MAX_HITS ? MAX_HITS + 1 : hits.getAndIncrement(point);
            if (earlier < MAX_HITS && Probe.isConnected()) {
                Agent.privileged(() -> JoinPoints.look(scene -> report(point, scene)));
            } else if (earlier <= MAX_HITS) {
                report(point, null);
            }
        } catch (RuntimeException | LinkageError | VirtualMachineError noRoom) {
            // As at the bottom of a full stack. The program's own failure is the one to report.
        } finally {
            INSIDE.set(null);
        }
    }

    /** {@code scene} is null if the point went unseen. */
    private static void report(int point, Message scene) {
        Message message = new Message(Message.JOIN_POINT).u32(point).flag(scene != null);
        Link.post(scene == null ? message : message.append(scene));
    }
}
