package panewalk.swing;

import java.awt.Component;
import java.awt.Container;
import java.awt.FileDialog;
import java.awt.Window;
import javax.swing.AbstractButton;
import javax.swing.RootPaneContainer;

/** Telling the toolkit's own widgets from the program's. */
final class Stock {
    private Stock() {}

    /** By name, since a test with instanceof would load the class. */
    static boolean isA(Component component, String className) {
        for (Class<?> type = component == null ? null : component.getClass(); type != null;
             type = type.getSuperclass()) {
            if (type.getName().equals(className)) {
                return true;
            }
        }
        return false;
    }

    static boolean isFileChooser(Component component) {
        return isA(component, "javax.swing.JFileChooser");
    }

    private static boolean isChooser(Component component) {
        return isFileChooser(component) || isA(component, "javax.swing.JColorChooser");
    }

    static boolean isDialog(Window window) {
        if (window instanceof FileDialog || window.getClass().getName().startsWith("sun.print.") ||
            isA(window, "javax.swing.ColorChooserDialog")) {
            return true;
        }
        Container content = window instanceof RootPaneContainer holder ? holder.getContentPane() : window;
        return content.getComponentCount() == 1 && isChooser(content.getComponent(0));
    }

    /** {@code inherited} is whether its parent is the toolkit's. */
    static boolean has(Component component, boolean inherited) {
        if (inherited) {
            return !isAccessory(component);
        }
        // A look adds buttons to dividers, tool bars and title bars.
        String type = component.getClass().getName();
        boolean isLooks = type.startsWith("javax.swing.plaf.") || type.startsWith("com.sun.java.swing.plaf.");
        return isChooser(component) || (isLooks && component instanceof AbstractButton) ||
            (isLooks && type.endsWith("TitlePane")) ||
            isA(component, "javax.swing.plaf.basic.BasicInternalFrameTitlePane") ||
            isA(component, "javax.swing.plaf.basic.BasicSplitPaneDivider");
    }

    private static boolean isAccessory(Component component) {
        for (Container at = component.getParent(); at != null; at = at.getParent()) {
            if (isFileChooser(at)) {
                return ((javax.swing.JFileChooser)at).getAccessory() == component;
            }
        }
        return false;
    }
}
