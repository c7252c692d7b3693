package panewalk.start;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;

/** The agent's entry point. Every JVM of a launch inherits it, so it is written for Java 8. */
public final class Premain {
    private static final int OLDEST_JAVA = 17;
    private static boolean started;

    private Premain() {}

    /** {@code folder} holds panewalk's helpers. */
    public static void premain(String folder, Instrumentation instrumentation) {
        // A program that restarts itself with its own options names the agent twice.
        if (started || System.getenv("PANEWALK_PROBE_SOCKET") == null) {
            return;
        }
        started = true;
        try {
            int version =
                Integer.parseInt(System.getProperty("java.specification.version").replace("1.", ""));
            if (version < OLDEST_JAVA) {
                instrumentation.addTransformer(new Decliner(folder));
            } else {
                Class.forName("panewalk.agent.Agent")
                    .getMethod("start", String.class, int.class, Instrumentation.class)
                    .invoke(null, folder, version, instrumentation);
            }
        } catch (ReflectiveOperationException | RuntimeException | LinkageError failure) {
            // An exception from here would abort the JVM.
            System.err.println("panewalk: cannot load the probe: " +
                               (failure.getCause() == null ? failure : failure.getCause()));
        }
    }

    /** Says that the probe is off, but only in a JVM that makes a window. */
    private static final class Decliner implements ClassFileTransformer {
        private final String folder;

        Decliner(String folder) {
            this.folder = folder;
        }

        @Override
        public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain,
                                byte[] code) {
            if ("sun/awt/X11/XWindowPeer".equals(name)) {
                System.load(folder + "/libpanewalk-old-java.so");
            }
            return null;
        }
    }
}
