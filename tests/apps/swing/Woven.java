import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.swing.Box;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.SwingUtilities;

/**
 * Methods of each kind that can be woven. Each changes the status from "old" to "new", which is then put
 * back.
 */
public final class Woven {
    private final JLabel status = new JLabel("old");

    private final class Inner {
        Inner(List<String> texts) {
            super();
            status.setText(texts.get(0));
        }
    }

    private void change() {
        status.setText("new");
    }

    private void overloaded(String text, int... counts) {
        status.setText(text.repeat(counts.length));
    }

    private void overloaded(int count) {
        status.setText("other " + count);
    }

    private void fail() {
        status.setText("new");
        throw new IllegalStateException();
    }

    private long recurse(int depth) {
        if (depth == 0) {
            status.setText("new");
        }
        return depth == 0 ? 0 : recurse(depth - 1) + 1;
    }

    private static void beside() {}

    private static void awaited() {}

    private static void inChild() {}

    private static void unused() {}

    private void recover() {
        try {
            fail();
        } catch (IllegalStateException expected) {
            status.setText("recovered");
        }
    }

    private static void startChild() {
        try {
            Process child =
                new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp",
                                   System.getProperty("java.class.path"), "Woven", "child")
                    .start();
            if (child.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("the child failed");
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void addButton(Box body, String caption, Runnable action) {
        Kit.button(body, caption, () -> {
            action.run();
            status.setText("old");
        });
    }

    private void show() {
        Box body = Kit.column();
        addButton(body, "Change", this::change);
        addButton(body, "Overload", () -> {
            overloaded("new", 1);
            overloaded(2);
        });
        addButton(body, "Construct", () -> new Inner(List.of("new")));
        addButton(body, "Throw", this::recover);
        addButton(body, "Recurse", () -> recurse(3));
        addButton(body, "Library", () -> status.setToolTipText("tip"));
        addButton(body, "Thread", () -> new Thread(Woven::beside).start());
        addButton(body, "Await",
                  () -> CompletableFuture.runAsync(Woven::awaited, task -> new Thread(task).start()).join());
        addButton(body, "Child", Woven::startChild);
        Kit.show(new JFrame("Woven"), body, status);
    }

    public static void main(String[] arguments) {
        if (arguments.length > 0) {
            inChild();
        } else {
            SwingUtilities.invokeLater(() -> new Woven().show());
        }
    }
}
