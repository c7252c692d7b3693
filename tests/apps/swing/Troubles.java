import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.swing.Box;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JWindow;
import javax.swing.SwingUtilities;

/**
 * A button for each thing that a JVM can do to its observer. With the argument "splash" it is slow to start.
 */
public final class Troubles {
    private static final long START_NANOS = 2_000_000_000;

    private final JLabel status = new JLabel("Ready");

    private static int descend(int depth) {
        return climb(depth + 1) + 1;
    }

    private static int climb(int depth) {
        return descend(depth + 1) + 1;
    }

    private static int parse() {
        return Integer.parseInt("seven");
    }

    /** The JVM takes a SIGSEGV for a full stack, and for a null pointer in compiled code. */
    private void survive() {
        try {
            descend(0);
        } catch (StackOverflowError expected) {
            status.setText("survived");
        }
    }

    private static void writeNowhere() {
        try {
            Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            instance.getType()
                .getMethod("putAddress", long.class, long.class)
                .invoke(instance.get(null), 0L, 0L);
        } catch (ReflectiveOperationException missing) {
            throw new IllegalStateException(missing);
        }
    }

    private static void hoard() {
        List<byte[]> blocks = new ArrayList<>();
        for (int i = 0; i < 600; i++) {
            blocks.add(new byte[1 << 20]);
        }
    }

    /** The child inherits the agent, and says which of AWT's threads it has. */
    private void startChild() {
        try {
            Process child =
                new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp",
                                   System.getProperty("java.class.path"), "Troubles", "headless")
                    .start();
            status.setText(new String(child.getInputStream().readAllBytes()).strip());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static boolean sees(String className) {
        try {
            return Class.forName(className) != null;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }

    private void show() {
        Box body = Kit.column();
        Kit.button(body, "Wrap", () -> CompletableFuture.supplyAsync(Troubles::parse).join());
        Kit.button(body, "Recurse", () -> descend(0));
        Kit.button(body, "Survive", this::survive);
        Kit.button(body, "Fault", Troubles::writeNowhere);
        Kit.button(body, "Hoard", Troubles::hoard);
        Kit.button(body, "Child", this::startChild);
        body.add(new JLabel("home " + System.getProperty("user.home").equals(System.getenv("HOME"))));
        body.add(new JLabel("option " + System.getProperty("users.option")));
        body.add(new JLabel("ASM " + sees("org.objectweb.asm.ClassReader")));
        body.add(Box.createHorizontalStrut(200));
        Kit.show(new JFrame("Troubles"), body, status);
    }

    public static void main(String[] arguments) {
        if (List.of(arguments).contains("headless")) {
            System.out.println("child threads " +
                               Thread.getAllStackTraces()
                                   .keySet()
                                   .stream()
                                   .filter(thread -> thread.getName().matches("(AWT|Java2D|panewalk).*"))
                                   .count());
        }
        // The failure of a child with no window is no finding. That of the program itself is.
        if (List.of(arguments).contains("headless") || List.of(arguments).contains("doomed")) {
            parse();
        }
        // A handler of the program's own must hide nothing.
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {});
        JWindow splash = List.of(arguments).contains("splash") ? new JWindow() : null;
        if (splash != null) {
            splash.add(new JLabel("Loading"));
            splash.setBounds(300, 300, 200, 100);
            splash.setVisible(true);
        }
        // It waits, and does not work, so that only the kind of the window says that more is to come.
        if (arguments.length > 0) {
            java.util.concurrent.locks.LockSupport.parkNanos(START_NANOS);
        }
        SwingUtilities.invokeLater(() -> {
            new Troubles().show();
            if (splash != null) {
                splash.dispose();
            }
        });
    }
}
