package panewalk.swing;

import java.awt.Component;
import java.awt.Container;
import java.awt.Panel;
import javax.swing.JComboBox;
import javax.swing.JMenu;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JRootPane;
import javax.swing.JToolTip;
import javax.swing.JWindow;
import javax.swing.plaf.basic.ComboPopup;

/**
 * Swing shows a menu or a tooltip in a panel over its window if it fits there, or else in a window of its
 * own.
 */
final class Popups {
    private Popups() {}

    /** The menu or tooltip that {@code holder} is there for, or null. */
    static Component contentOf(Component holder) {
        if (holder instanceof JPopupMenu || holder instanceof JToolTip) {
            return holder;
        }
        if (holder instanceof JRootPane root) {
            return contentOf(root.getContentPane());
        }
        boolean wraps = holder instanceof JWindow || holder instanceof JPanel || holder instanceof Panel;
        return wraps && ((Container)holder).getComponentCount() == 1
            ? contentOf(((Container)holder).getComponent(0))
            : null;
    }

    /** Whether it belongs under the menu or the combo box that opened it. */
    static boolean hasOwner(JPopupMenu menu) {
        return menu.getInvoker() instanceof JMenu || menu.getInvoker() instanceof JComboBox;
    }

    /** The drop-down list, open or not; null if the look has its own kind. */
    static JPopupMenu listOf(JComboBox<?> combo) {
        return combo.getUI().getAccessibleChild(combo, 0) instanceof JPopupMenu menu && menu instanceof
                                                                                            ComboPopup
            ? menu
            : null;
    }
}
