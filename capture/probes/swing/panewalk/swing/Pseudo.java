package panewalk.swing;

import java.awt.Component;
import javax.swing.AbstractButton;
import javax.swing.CellRendererPane;
import javax.swing.JLabel;
import javax.swing.JMenuItem;
import javax.swing.ListCellRenderer;
import javax.swing.SwingUtilities;
import javax.swing.plaf.basic.BasicHTML;
import javax.swing.table.TableCellRenderer;
import javax.swing.tree.TreeCellRenderer;

/**
 * --locale pseudo. A resource bundle also holds keys, paths and class names, so a caption is lengthened only
 * as it is measured and drawn, where the program cannot see it.
 */
public final class Pseudo {
    private static final String FILLER = " ƥáđéñóšü";

    private Pseudo() {}

    /** The text, 40% longer if it is the caption of a label or a button. */
    public static String lengthen(String text, Object component) {
        if (text == null || !hasCaption(component) || BasicHTML.isHTMLString(text) || text.contains("ƥ") ||
            text.codePoints().filter(Character::isLetter).count() < 2) {
            return text;
        }
        int end = text.length();
        while (" .:!?…".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        int extra = (text.length() * 2 + 4) / 5;
        int start = extra < 3 ? 1 : 0;
        String filler = FILLER.repeat(extra / FILLER.length() + 2).substring(start, start + extra);
        return text.substring(0, end) + filler.stripTrailing() + text.substring(end);
    }

    /** A renderer shows the user's data. A menu is always as wide as its items. */
    private static boolean hasCaption(Object component) {
        return (component instanceof JLabel || component instanceof AbstractButton) &&
            !(component instanceof JMenuItem || component instanceof ListCellRenderer ||
              component instanceof TableCellRenderer || component instanceof TreeCellRenderer) &&
            SwingUtilities.getAncestorOfClass(CellRendererPane.class, (Component)component) == null;
    }
}
