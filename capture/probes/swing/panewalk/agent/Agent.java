package panewalk.agent;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Watches classes as they load, and has the hooks and the join points written into them. Until a class of AWT
 * loads, or something is woven, it only compares names and watches for uncaught exceptions.
 */
public final class Agent implements ClassFileTransformer {
    /** The last Java whose class files and whose insides the agent is known to read. */
    private static final int NEWEST_JAVA = 25;

    private static Instrumentation instrumentation;
    private static String folder;
    private static Rewriter rewriter;
    private static volatile String whyOff;
    private static volatile boolean makesWindows;

    private Agent() {}

    public static void start(String helpers, int version, Instrumentation given) {
        folder = helpers;
        instrumentation = given;
        Hook.prepare();
        if (version > NEWEST_JAVA) {
            whyOff = "it cannot read the classes of Java " + version + "; the newest that it knows is " +
                     NEWEST_JAVA;
        } else if (rewriter() != null && Weaver.isWanted()) {
            Weaver.prepare();
        }
        // A class that the transformer needs must not be loaded through it.
        Agent agent = new Agent();
        agent.transform(null, "", null, null, null);
        instrumentation.addTransformer(agent, true);
        if (isOn()) {
            rewrite(Thread.class);
        }
        if (Weaver.isWanted() && isOn()) {
            for (Class<?> loaded : loadedClasses()) {
                if (instrumentation.isModifiableClass(loaded) &&
                    Weaver.mayWeave(loaded.getClassLoader(), loaded.getName().replace('.', '/'))) {
                    rewrite(loaded);
                }
            }
        }
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain,
                            byte[] code) {
        if (name == null || name.startsWith("panewalk/")) {
            return null;
        }
        if (name.equals("sun/awt/X11/XWindowPeer")) {
            makesWindows = true;
            announce();
        }
        boolean hooked = loader == null && Hook.isIn(name);
        boolean woven = Weaver.mayWeave(loader, name);
        if (!isOn() || !(hooked || woven) || rewriter() == null) {
            return null;
        }
        try {
            byte[] result = hooked ? rewriter.hook(name, code) : code;
            result = woven ? rewriter.weave(name, Weaver.isProgram(loader), result) : result;
            return result == code ? null : result;
        } catch (RuntimeException | LinkageError failure) {
            if (hooked) {
                turnOff("it cannot rewrite " + name.replace('/', '.') + " of this Java: " + failure);
            } else {
                System.err.println("panewalk: cannot weave " + name.replace('/', '.') + ": " + failure);
            }
            return null;
        }
    }

    public static boolean isOn() {
        return whyOff == null;
    }

    /** {@code reason} ends the sentence "the probe is off, since". */
    public static void turnOff(String reason) {
        if (isOn()) {
            whyOff = reason;
            announce();
        }
    }

    /** A JVM with no window, such as a compiler's, has no probe to miss. */
    private static void announce() {
        if (makesWindows && !isOn()) {
            Link.post(new Message(Message.OFF).string(whyOff));
        }
    }

    /** The part that needs ASM, in a class loader that the program cannot see; null if it is missing. */
    static synchronized Rewriter rewriter() {
        if (rewriter == null && isOn()) {
            privileged(new Runnable() {
                @Override
                public void run() {
                    loadRewriter();
                }
            });
        }
        return rewriter;
    }

    private static void loadRewriter() {
        try {
            URL[] path = {new File(folder, "panewalk-rewrite.jar").toURI().toURL()};
            Class<?> type =
                new URLClassLoader("panewalk", path, null).loadClass("panewalk.rewrite.AsmRewriter");
            rewriter = (Rewriter)type.getConstructor().newInstance();
        } catch (IOException | ReflectiveOperationException | LinkageError failure) {
            turnOff("it cannot load ASM, of the package libasm-java: " + failure);
        }
    }

    static Class<?>[] loadedClasses() {
        return instrumentation.getAllLoadedClasses();
    }

    /** Passes a class that is loaded already through the transformer. */
    static void rewrite(Class<?> type) {
        try {
            instrumentation.retransformClasses(type);
        } catch (UnmodifiableClassException | RuntimeException | LinkageError failure) {
            turnOff("it cannot rewrite " + type.getName() + " of this Java: " + failure);
        }
    }

    /** Opens packages of the JDK to the agent, and not to the program. */
    public static void open(Module module, String... packages) {
        Map<String, Set<Module>> grants = new HashMap<>();
        for (String name : packages) {
            grants.put(name, Set.of(Agent.class.getModule()));
        }
        instrumentation.redefineModule(module, Set.of(), grants, grants, Set.of(), Map.of());
    }

    /** Runs {@code task} whatever the program's security manager thinks of its caller. */
    @SuppressWarnings("removal")
    public static void privileged(Runnable task) {
        AccessController.doPrivileged(new PrivilegedAction<Void>() {
            @Override
            public Void run() {
                task.run();
                return null;
            }
        });
    }

    /** Starts a thread that neither keeps the JVM alive nor counts as the program's work. */
    public static Thread startThread(String name, Runnable task) {
        Thread thread = new OwnThread(task, "panewalk " + name);
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((failed, failure) -> turnOff("it has failed: " + failure));
        thread.start();
        return thread;
    }

    static boolean isOwnThread() {
        return Thread.currentThread() instanceof OwnThread;
    }

    private static final class OwnThread extends Thread {
        OwnThread(Runnable task, String name) {
            super(null, task, name, 0, false);
        }
    }
}
