package panewalk.swing;

import java.util.Locale;

/** Those roles of capture/state/role.h that Swing has. The controls come last. */
enum Role {
    OTHER,
    WINDOW,
    DIALOG,
    POPUP,
    TOOLTIP,
    PANEL,
    SCROLLPANE,
    SPLITPANE,
    TOOLBAR,
    STATUSBAR,
    MENUBAR,
    LABEL,
    ICON,
    TABLIST,
    LIST,
    TABLE,
    SCROLLBAR,
    PROGRESSBAR,
    SEPARATOR,
    CANVAS,
    MENU,
    MENUITEM,
    BUTTON,
    TOGGLEBUTTON,
    CHECKBOX,
    RADIO,
    COMBOBOX,
    ENTRY,
    LINK,
    TAB,
    LISTITEM,
    HEADER,
    CELL,
    SLIDER,
    SPINBUTTON;

    final String word = name().toLowerCase(Locale.ROOT);

    boolean isControl() {
        return compareTo(MENU) >= 0;
    }
}
