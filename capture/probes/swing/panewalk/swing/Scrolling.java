package panewalk.swing;

import java.awt.Adjustable;
import java.awt.Component;
import java.awt.Rectangle;
import java.awt.ScrollPane;
import java.awt.TextField;
import javax.swing.JDesktopPane;
import javax.swing.JScrollBar;
import javax.swing.JScrollPane;
import javax.swing.JSlider;
import javax.swing.JTextField;
import javax.swing.JViewport;
import javax.swing.plaf.basic.BasicScrollBarUI;
import javax.swing.plaf.basic.BasicSliderUI;

/** What the user can bring into view, and by what. */
final class Scrolling {
    private static final int BOTH = Node.PANS_X | Node.PANS_Y;

    private Scrolling() {}

    static boolean isMultiline(Component entry) {
        return !(entry instanceof JTextField || entry instanceof TextField);
    }

    /**
     * A view of rows or lines is as long as all of them, or has no size. What the user sees is its viewport.
     */
    static boolean isLongView(Component component, Role role) {
        return component.getParent() instanceof JViewport &&
            (role == Role.TABLE || role == Role.LIST || (role == Role.ENTRY && isMultiline(component)));
    }

    private static boolean moves(Adjustable bar) {
        return bar != null && !(bar instanceof Component shown && !shown.isVisible()) &&
            bar.getMaximum() - bar.getMinimum() > bar.getVisibleAmount();
    }

    private static int axes(Adjustable across, Adjustable down) {
        return (moves(across) ? Node.PANS_X : 0) | (moves(down) ? Node.PANS_Y : 0);
    }

    static void describe(Component component, Node node) {
        if (component instanceof JScrollPane pane) {
            node.traits = axes(pane.getHorizontalScrollBar(), pane.getVerticalScrollBar());
        } else if (component instanceof ScrollPane pane) {
            node.traits = axes(pane.getHAdjustable(), pane.getVAdjustable());
        }
        node.set(Node.SCROLLS_X, (node.traits & Node.PANS_X) != 0);
        node.set(Node.SCROLLS_Y, (node.traits & Node.PANS_Y) != 0);

        if (component instanceof JViewport && node.parent != null) {
            node.traits = node.parent.traits & BOTH;
        } else if (node.role == Role.TABLE || node.role == Role.LIST) {
            // These follow the selection, with or without a scroll bar.
            node.traits = Node.PANS_Y | (component.getParent() instanceof JViewport ? node.parent.traits : 0);
        } else if (node.role == Role.ENTRY || node.role == Role.SPINBUTTON) {
            node.traits = node.role == Role.ENTRY && isMultiline(component) ? BOTH : Node.PANS_X;
        } else if (component instanceof JDesktopPane) {
            node.traits = BOTH;
        }
    }

    /** A press beside the knob only takes one step, so a drag has to start on it. */
    static void addKnob(Tree tree, Component range, Node node) {
        Object knob = null;
        if (range instanceof JSlider slider && slider.getUI() instanceof BasicSliderUI look) {
            knob = Internals.get(Internals.SLIDER_KNOB, look);
        } else if (range instanceof JScrollBar bar && bar.getUI() instanceof BasicScrollBarUI look) {
            knob = Internals.get(Internals.SCROLL_KNOB, look);
        }
        if (knob instanceof Rectangle area && !area.isEmpty()) {
            Rectangle box = new Rectangle(node.box.x + area.x, node.box.y + area.y, area.width, area.height);
            tree.add(node.part(Role.OTHER, box, 0)).className = "knob";
        }
    }
}
