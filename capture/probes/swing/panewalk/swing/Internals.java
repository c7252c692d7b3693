package panewalk.swing;

import java.awt.Component;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import javax.accessibility.AccessibleContext;
import javax.swing.Timer;
import javax.swing.plaf.basic.BasicScrollBarUI;
import javax.swing.plaf.basic.BasicSliderUI;

/** The private members of the JDK that the probe uses. If one is missing, the probe does not start. */
final class Internals {
    private static final String TOOLKIT = "sun.awt.X11.XToolkit";
    private static final String XLIB = "sun.awt.X11.XlibWrapper";
    private static final String TIMERS = "javax.swing.TimerQueue";
    private static final String MENU = "sun.awt.X11.XBaseMenuWindow";
    private static final String MENU_ITEM = "sun.awt.X11.XMenuItemPeer";

    static final Field IS_NAMED = field(Component.class, "nameExplicitlySet");
    static final Field CONTEXT = field(Component.class, "accessibleContext");
    static final Field ACCESSIBLE_NAME = field(AccessibleContext.class, "accessibleName");
    static final Field ACCESSIBLE_DESCRIPTION = field(AccessibleContext.class, "accessibleDescription");
    static final Field SLIDER_KNOB = field(BasicSliderUI.class, "thumbRect");
    static final Field SCROLL_KNOB = field(BasicScrollBarUI.class, "thumbRect");
    static final Field CLICK_TIME = field(type(TOOLKIT), "awt_multiclick_time");
    static final Method TIMER_QUEUE = method(TIMERS, "sharedInstance");
    static final Method ADD_TIMER = method(TIMERS, "addTimer", Timer.class, long.class);
    static final Method REMOVE_TIMER = method(TIMERS, "removeTimer", Timer.class);
    static final Method PAINT_PEER = method("sun.awt.X11.XWindow", "paintPeer", java.awt.Graphics.class);
    static final Method WAKE_TOOLKIT = method(TOOLKIT, "wakeup_poll");
    static final Method WATCH_WINDOW =
        method(TOOLKIT, "addEventDispatcher", long.class, sun.awt.X11.XEventDispatcher.class);
    static final Method CREATE_WINDOW =
        method(XLIB, "XCreateWindow", long.class, long.class, int.class, int.class, int.class, int.class,
               int.class, int.class, long.class, long.class, long.class, long.class);
    static final Method SELECT_INPUT = method(XLIB, "XSelectInput", long.class, long.class, long.class);
    static final Method MOVE_WINDOW =
        method(XLIB, "XMoveWindow", long.class, long.class, int.class, int.class);
    static final Method FLUSH = method(XLIB, "XFlush", long.class);

    static final Field PEER_TARGET = field(type("sun.awt.X11.XWindow"), "target");
    static final Method PEER_SHOWS = method("sun.awt.X11.XBaseWindow", "isVisible");
    static final Method TO_SCREEN = method("sun.awt.X11.XBaseWindow", "toGlobal", java.awt.Rectangle.class);
    static final Method GRAB_WINDOW = method("sun.awt.X11.XAwtState", "getGrabWindow");
    static final Method MENU_BAR = method("sun.awt.X11.XFramePeer", "getMenubarPeer");
    static final Method MENU_LAYOUT = method(MENU, "getMappingData");
    static final Method MENU_ITEMS = method(MENU + "$MappingData", "getItems");
    static final Method SELECTED_ITEM = method(MENU, "getSelectedItem");
    static final Method OPEN_SUBMENU = method(MENU, "getShowingSubmenu");
    static final Method SUBMENU_PANE = method("sun.awt.X11.XMenuPeer", "getMenuWindow");
    static final Method ITEM_TARGET = method(MENU_ITEM, "getTarget");
    static final Method ITEM_BOX = method(MENU_ITEM, "getBounds");

    private Internals() {}

    /** The class's initialiser does the work. */
    static void check() {}

    private static Class<?> type(String name) {
        try {
            return Class.forName(name, false, null);
        } catch (ClassNotFoundException missing) {
            throw new IllegalStateException(missing);
        }
    }

    private static Field field(Class<?> type, String name) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException missing) {
            throw new IllegalStateException(missing);
        }
    }

    private static Method method(String type, String name, Class<?>... parameters) {
        try {
            Method method = type(type).getDeclaredMethod(name, parameters);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException missing) {
            throw new IllegalStateException(missing);
        }
    }

    static Object get(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException refused) {
            throw new IllegalStateException(refused);
        }
    }

    static void setStatic(Field field, Object value) {
        try {
            field.set(null, value);
        } catch (IllegalAccessException refused) {
            throw new IllegalStateException(refused);
        }
    }

    static Object call(Method method, Object owner, Object... arguments) {
        try {
            return method.invoke(owner, arguments);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
