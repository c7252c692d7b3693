/* The project's own widget roles, the same on every toolkit. */
#pragma once

#include <glib.h>

/* X(constant, name) for each role. */
#define PW_ROLES(X)                                                                                          \
    X(OTHER, "other")                                                                                        \
    X(WINDOW, "window")                                                                                      \
    X(DIALOG, "dialog")                                                                                      \
    X(POPUP, "popup") /* an open menu, drop-down list or popover */                                          \
    X(TOOLTIP, "tooltip")                                                                                    \
    X(PANEL, "panel")                                                                                        \
    X(SCROLLPANE, "scrollpane")                                                                              \
    X(SPLITPANE, "splitpane")                                                                                \
    X(TOOLBAR, "toolbar")                                                                                    \
    X(STATUSBAR, "statusbar")                                                                                \
    X(MENUBAR, "menubar")                                                                                    \
    X(MENU, "menu")         /* an item that opens a menu */                                                  \
    X(MENUITEM, "menuitem") /* check and radio items too */                                                  \
    X(BUTTON, "button")                                                                                      \
    X(TOGGLEBUTTON, "togglebutton")                                                                          \
    X(CHECKBOX, "checkbox")                                                                                  \
    X(RADIO, "radio")                                                                                        \
    X(SWITCH, "switch")                                                                                      \
    X(EXPANDER, "expander")                                                                                  \
    X(COMBOBOX, "combobox")                                                                                  \
    X(ENTRY, "entry") /* of one line or many */                                                              \
    X(LABEL, "label")                                                                                        \
    X(LINK, "link")                                                                                          \
    X(ICON, "icon")                                                                                          \
    X(TABLIST, "tablist")                                                                                    \
    X(TAB, "tab")                                                                                            \
    X(LIST, "list")                                                                                          \
    X(LISTITEM, "listitem")                                                                                  \
    X(TABLE, "table")   /* trees too */                                                                      \
    X(HEADER, "header") /* of a table's column */                                                            \
    X(CELL, "cell")                                                                                          \
    X(SLIDER, "slider")                                                                                      \
    X(SPINBUTTON, "spinbutton")                                                                              \
    X(SCROLLBAR, "scrollbar")                                                                                \
    X(PROGRESSBAR, "progressbar")                                                                            \
    X(SEPARATOR, "separator")                                                                                \
    X(CANVAS, "canvas")

typedef enum {
#define PW_ROLE_CONSTANT(constant, name) PW_ROLE_##constant,
    PW_ROLES(PW_ROLE_CONSTANT)
#undef PW_ROLE_CONSTANT
    PW_ROLE_COUNT,
} PwRole;

const char *pw_role_name(PwRole role);

/* Every role's name, in the enum's order, then NULL. */
const char *const *pw_role_names(void);

/* Looks a name up, ignoring letter case. */
gboolean pw_role_parse(const char *name, PwRole *role);

/* Whether a user operates a widget of this role, as opposed to reading it or finding others in it. */
gboolean pw_role_is_control(PwRole role);
