package panewalk.swing;

import java.awt.BorderLayout;
import java.awt.Button;
import java.awt.Canvas;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.Component;
import java.awt.Container;
import java.awt.Cursor;
import java.awt.Dialog;
import java.awt.Graphics;
import java.awt.Label;
import java.awt.Window;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import javax.accessibility.AccessibleContext;
import javax.accessibility.AccessibleRole;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JViewport;
import javax.swing.SwingUtilities;

/** What kind of widget a component is. */
final class Roles {
    /** What a class is, and what the program's own subclasses add to the JDK's. */
    private record Kind(Role role, String name, boolean paints, boolean hasContext) {}

    private static final int MAX_STATUS_HEIGHT = 48;

    private static final WeakIdentityMap<Boolean> EDITORS = new WeakIdentityMap<>();

    /** By name, so that no class is loaded for the asking. */
    private static final Map<String, Role> BY_CLASS = new HashMap<>();
    private static final Map<AccessibleRole, Role> BY_ACCESSIBLE_ROLE =
        Map.of(AccessibleRole.PUSH_BUTTON, Role.BUTTON, AccessibleRole.TOGGLE_BUTTON, Role.TOGGLEBUTTON,
               AccessibleRole.CHECK_BOX, Role.CHECKBOX, AccessibleRole.RADIO_BUTTON, Role.RADIO,
               AccessibleRole.TEXT, Role.ENTRY, AccessibleRole.LABEL, Role.LABEL, AccessibleRole.HYPERLINK,
               Role.LINK, AccessibleRole.STATUS_BAR, Role.STATUSBAR, AccessibleRole.CANVAS, Role.CANVAS,
               AccessibleRole.SLIDER, Role.SLIDER);

    static {
        add(Role.POPUP, "javax.swing.JPopupMenu");
        add(Role.TOOLTIP, "javax.swing.JToolTip");
        add(Role.SCROLLPANE, "javax.swing.JScrollPane", "java.awt.ScrollPane");
        add(Role.SPLITPANE, "javax.swing.JSplitPane");
        add(Role.TOOLBAR, "javax.swing.JToolBar");
        add(Role.MENUBAR, "javax.swing.JMenuBar");
        add(Role.MENU, "javax.swing.JMenu");
        add(Role.MENUITEM, "javax.swing.JMenuItem");
        add(Role.BUTTON, "javax.swing.AbstractButton", "java.awt.Button");
        add(Role.TOGGLEBUTTON, "javax.swing.JToggleButton");
        add(Role.CHECKBOX, "javax.swing.JCheckBox", "java.awt.Checkbox");
        add(Role.RADIO, "javax.swing.JRadioButton");
        add(Role.COMBOBOX, "javax.swing.JComboBox");
        add(Role.ENTRY, "javax.swing.text.JTextComponent", "java.awt.TextComponent");
        add(Role.LABEL, "javax.swing.JLabel", "java.awt.Label");
        add(Role.TABLIST, "javax.swing.JTabbedPane");
        add(Role.LIST, "javax.swing.JList");
        add(Role.TABLE, "javax.swing.JTable", "javax.swing.JTree");
        add(Role.SLIDER, "javax.swing.JSlider");
        add(Role.SPINBUTTON, "javax.swing.JSpinner");
        add(Role.SCROLLBAR, "javax.swing.JScrollBar", "java.awt.Scrollbar");
        add(Role.PROGRESSBAR, "javax.swing.JProgressBar");
        add(Role.SEPARATOR, "javax.swing.JSeparator");
        // Their items are their peers', and can be reached only as places.
        add(Role.CANVAS, "java.awt.Choice", "java.awt.List");
    }

    private static final ClassValue<Kind> KINDS = new ClassValue<>() {
        @Override
        protected Kind computeValue(Class<?> type) {
            Kind parent =
                type == Component.class ? new Kind(null, "", false, false) : get(type.getSuperclass());
            boolean own = type.getClassLoader() != null;
            String name = type.getName().substring(type.getName().lastIndexOf('.') + 1);
            Role inherited =
                parent.role() == null && name.endsWith("StatusBar") ? Role.STATUSBAR : parent.role();
            return new Kind(BY_CLASS.getOrDefault(type.getName(), inherited),
                            name.matches(".*\\$\\d.*") ? parent.name() : name.replace('$', '.'),
                            parent.paints() || (own && (declares(type, "paintComponent", Graphics.class) ||
                                                        declares(type, "paint", Graphics.class))),
                            parent.hasContext() || (own && declares(type, "getAccessibleContext")));
        }
    };

    private Roles() {}

    private static void add(Role role, String... classes) {
        for (String name : classes) {
            BY_CLASS.put(name, role);
        }
    }

    private static boolean declares(Class<?> type, String method, Class<?>... parameters) {
        try {
            return type.getDeclaredMethod(method, parameters) != null;
        } catch (NoSuchMethodException | LinkageError absent) {
            return false;
        }
    }

    /** The name of its class, or of the nearest superclass that has one. */
    static String className(Component component) {
        return KINDS.get(component.getClass()).name();
    }

    /**
     * Its accessible context, if the program has made or filled one. Swing's own add listeners as they are
     * made.
     */
    static AccessibleContext context(Component component) {
        return hasOwnContext(component) ? component.getAccessibleContext()
                                        : (AccessibleContext)Internals.get(Internals.CONTEXT, component);
    }

    static boolean hasOwnContext(Component component) {
        return KINDS.get(component.getClass()).hasContext();
    }

    static boolean isDrawnByPeer(Component component) {
        return component instanceof Button || component instanceof Label || component instanceof Checkbox ||
            component instanceof Choice;
    }

    static Role of(Component component) {
        if (component instanceof Window window) {
            return window instanceof Dialog         ? Role.DIALOG
            : window.getType() == Window.Type.POPUP ? Role.POPUP
                                                    : Role.WINDOW;
        }
        Kind kind = KINDS.get(component.getClass());
        if (kind.role() == Role.LABEL && component instanceof JLabel label && label.getIcon() != null &&
            (label.getText() == null || label.getText().isEmpty())) {
            return Role.ICON;
        }
        if (component instanceof Checkbox box && box.getCheckboxGroup() != null) {
            return Role.RADIO;
        }
        return kind.role() != null ? kind.role() : ofUnknown(component, kind);
    }

    /** Swing has no status bar. A program puts a line of labels at the foot of its frame. */
    static boolean isStatusLine(Component component) {
        Container parent = component.getParent();
        return parent != null && parent.getLayout() instanceof BorderLayout layout &&
            layout.getLayoutComponent(parent, BorderLayout.SOUTH) == component &&
            SwingUtilities.getWindowAncestor(parent) instanceof JFrame frame &&
            frame.getContentPane() == parent && component.getHeight() <= MAX_STATUS_HEIGHT &&
            !holdsControl(component);
    }

    private static boolean holdsControl(Component component) {
        Component[] children =
            component instanceof Container holder ? holder.getComponents() : new Component[0];
        return of(component).isControl() || Arrays.stream(children).anyMatch(Roles::holdsControl);
    }

    /** This tells a drawing whose parts are components from a form with a painted background. */
    private static boolean followsPointer(Component component) {
        return Arrays.stream(component.getMouseMotionListeners())
            .anyMatch(listener -> listener.getClass().getClassLoader() != null);
    }

    private static Role ofUnknown(Component component, Kind kind) {
        AccessibleContext context = kind.hasContext() ? component.getAccessibleContext() : null;
        AccessibleRole declared = context == null ? null : context.getAccessibleRole();
        if (declared != null && BY_ACCESSIBLE_ROLE.containsKey(declared)) {
            return BY_ACCESSIBLE_ROLE.get(declared);
        }
        boolean isLeaf = !(component instanceof Container container) || container.getComponentCount() == 0;
        if (isLeaf && (kind.paints() || component instanceof Canvas)) {
            // An editor of the program's own says what it is by the pointer's shape, which it may hide later.
            if (component.getCursor().getType() == Cursor.TEXT_CURSOR) {
                EDITORS.put(component, true);
            }
            return EDITORS.get(component) != null ? Role.ENTRY : Role.CANVAS;
        }
        if (kind.paints() && component.getParent() instanceof JViewport && followsPointer(component)) {
            return Role.CANVAS;
        }
        return component instanceof Container ? Role.PANEL : Role.OTHER;
    }
}
