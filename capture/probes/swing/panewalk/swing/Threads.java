package panewalk.swing;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/**
 * Telling whether the program is at work. Java calls a thread runnable that waits in a read, so this asks
 * /proc.
 */
final class Threads {
    private static final File TASKS = new File("/proc/self/task");
    /** These work beside the program. A collector that stops the program is not among them. */
    private static final String[] BYSTANDERS = {"panewalk ",  "C1 Compiler", "C2 Compiler", "JVMCI",
                                                "JIT ",       "Sweeper ",    "G1 Conc",     "G1 Refine",
                                                "G1 Service", "VM Periodic"};

    private Threads() {}

    /** The threads that run, wait for a disk or are held by the supervisor, counted up to 2. */
    static int countRunning() {
        String[] tasks = TASKS.list();
        byte[] buffer = new byte[64];
        int running = 0;
        for (int i = 0; tasks != null && i < tasks.length && running < 2; i++) {
            try (FileInputStream stat = new FileInputStream(TASKS + "/" + tasks[i] + "/stat")) {
                int length = Math.max(stat.read(buffer), 0);
                running += isRunning(new String(buffer, 0, length, StandardCharsets.ISO_8859_1)) ? 1 : 0;
            } catch (IOException ended) {
                // It no longer runs.
            }
        }
        return running;
    }

    /** {@code stat} reads "ID (NAME) STATE". */
    private static boolean isRunning(String stat) {
        int state = stat.lastIndexOf(')') + 2;
        if (state < 2 || state >= stat.length() || "RDt".indexOf(stat.charAt(state)) < 0) {
            return false;
        }
        for (String name : BYSTANDERS) {
            if (stat.startsWith(name, stat.indexOf('(') + 1)) {
                return false;
            }
        }
        return true;
    }
}
