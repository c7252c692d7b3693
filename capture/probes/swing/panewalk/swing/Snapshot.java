package panewalk.swing;

import java.awt.Component;
import java.awt.Container;
import java.awt.Graphics;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Window;
import javax.swing.JComponent;
import panewalk.agent.Message;
import sun.awt.AWTAccessor;

/**
 * The widgets, and what each window draws when it is asked to paint itself once more. Empty until it is
 * taken.
 */
final class Snapshot {
    private Message scene = new Message().u32(0).u32(0);
    private boolean complete;

    /**
     * Runs {@code task}, which calls the program's code. What that throws for the probe alone is no finding.
     */
    static boolean attempt(Runnable task) {
        try {
            task.run();
            return true;
        } catch (Exception | LinkageError | AssertionError | VirtualMachineError failure) {
            return false;
        }
    }

    /** On the event thread. */
    void take() {
        Tree tree = new Tree();
        Marks marks = new Marks();
        tree.read();
        TextSources.watchElisions(true);
        try {
            for (Window window : tree.windows()) {
                Point origin = tree.originOf(window);
                Recorder recorder = new Recorder(tree, marks, window);
                recorder.translate(origin.x, origin.y);
                recorder.clipRect(0, 0, window.getWidth(), window.getHeight());
                paintHeavyweight(window, recorder);
            }
            tree.awtMenus().paint(marks);
        } finally {
            TextSources.watchElisions(false);
        }
        scene = marks.appendTo(tree.write());
        complete = true;
    }

    boolean isComplete() {
        return complete;
    }

    Message scene() {
        return scene;
    }

    /** A component with an X window of its own is not painted by its parent. */
    private static void paintHeavyweight(Component component, Recorder recorder) {
        recorder.own(component);
        if (component.isOpaque() && component.getBackground() != null) {
            recorder.setBackground(component.getBackground());
            recorder.clearRect(0, 0, component.getWidth(), component.getHeight());
        }
        if (Roles.isDrawnByPeer(component)) {
            Object peer = AWTAccessor.getComponentAccessor().getPeer(component);
            attempt(() -> Internals.call(Internals.PAINT_PEER, peer, prepared(component, recorder)));
        }
        ((Recorder)prepared(component, recorder)).paint(component);
        paintHeavyweightsIn(component, recorder, new Rectangle(component.getSize()), 0, 0);
    }

    private static Graphics prepared(Component component, Recorder recorder) {
        Graphics copy = recorder.create();
        copy.setColor(component.getForeground());
        copy.setFont(component.getFont());
        return copy;
    }

    private static void paintHeavyweightsIn(Component parent, Recorder recorder, Rectangle allowed, int x,
                                            int y) {
        Component[] children =
            parent instanceof Container container ? container.getComponents() : new Component[0];
        for (int i = children.length - 1; i >= 0; i--) {
            Component child = children[i];
            Rectangle box =
                new Rectangle(x + child.getX(), y + child.getY(), child.getWidth(), child.getHeight());
            Rectangle clip = box.intersection(allowed);
            if (!child.isVisible() || clip.isEmpty()) {
                continue;
            }
            if (child instanceof JComponent || child.isLightweight()) {
                paintHeavyweightsIn(child, recorder, clip, box.x, box.y);
            } else {
                Recorder inner = (Recorder)recorder.create();
                inner.clip(clip);
                inner.translate(box.x, box.y);
                paintHeavyweight(child, inner);
            }
        }
    }
}
