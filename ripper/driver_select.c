/* The `select` step: choosing an item of a combo box, menu, menu button, list, table or row of tabs. */
#include "ripper/driver_parts.h"

#include "base/digest.h"
#include "base/printable.h"

#include <math.h>

#define MAX_PAGES 1000
#define MAX_LISTED 8

typedef struct {
    PwTarget *container;
    const PwSelector *name;
    int item;    /* in the current state, once it is found */
    int notches; /* to a page */
} Search;

static gboolean is_item(PwRole role)
{
    return role == PW_ROLE_MENUITEM || role == PW_ROLE_MENU || role == PW_ROLE_LISTITEM ||
           role == PW_ROLE_CELL || role == PW_ROLE_TAB || role == PW_ROLE_RADIO;
}

/* The item of `container` that `widget` is, or is the label of; or PW_NO_WIDGET. */
static int item_of(const PwState *state, int container, int widget)
{
    if (widget == container || !pw_state_is_within(state, widget, container)) {
        return PW_NO_WIDGET;
    }
    const PwWidget *inner = pw_state_widget(state, widget);
    if (pw_state_widget(state, container)->role == PW_ROLE_TABLIST) {
        return inner->role == PW_ROLE_TAB && inner->parent == container ? widget : PW_NO_WIDGET;
    }
    if (inner->role == PW_ROLE_LABEL) {
        int row = pw_state_enclosing(state, widget, PW_ROLE_LISTITEM);
        return row > container ? row : PW_NO_WIDGET;
    }
    /* A popover that the program lays out itself has buttons for items. */
    gboolean is_command = (inner->role == PW_ROLE_BUTTON || inner->role == PW_ROLE_CHECKBOX) &&
                          pw_state_enclosing(state, widget, PW_ROLE_POPUP) >= container;
    return is_item(inner->role) || is_command ? widget : PW_NO_WIDGET;
}

static int find_item(const PwState *state, int container, const PwSelector *name)
{
    g_autoptr(GArray) matches = pw_selector_match(name, state);
    for (guint i = 0; i < matches->len; i++) {
        int item = item_of(state, container, g_array_index(matches, int, i));
        if (item != PW_NO_WIDGET) {
            return item;
        }
    }
    return PW_NO_WIDGET;
}

/* The table or list in `container` whose rows may be out of the state, or PW_NO_WIDGET. */
static int find_rows(const PwState *state, int container)
{
    if (pw_state_widget(state, container)->role == PW_ROLE_TABLIST) {
        return PW_NO_WIDGET;
    }
    for (int i = container; i < pw_state_widget(state, container)->end; i++) {
        PwRole role = pw_state_widget(state, i)->role;
        if (role == PW_ROLE_TABLE || role == PW_ROLE_LIST) {
            return i;
        }
    }
    return PW_NO_WIDGET;
}

/* Differs whenever the rows have moved. */
static guint64 position(const PwState *state, int rows)
{
    guint64 digest = PW_DIGEST_START;
    for (int i = rows + 1; i < pw_state_widget(state, rows)->end; i++) {
        const PwWidget *widget = pw_state_widget(state, i);
        digest = pw_digest_number(pw_digest_number(digest, widget->row), (gint64)widget->box.y);
        digest = pw_digest_text(digest, widget->name);
    }
    return digest;
}

/* In GTK a notch is the view's height to the power 2/3. A margin allows for the column headers. */
static int notches_per_page(const PwWidget *rows)
{
    return (int)fmax(0.8 * cbrt(rows->clip.height), 1);
}

/* Turns the wheel by `pages` and searches what shows then. `moved` gets whether the rows did. */
static gboolean turn(PwDriver *driver, Search *search, int pages, gboolean *moved)
{
    int rows = find_rows(driver->scene.state, search->container->index);
    guint64 before = position(driver->scene.state, rows);
    if (!pw_driver_wheel(driver, rows, FALSE, pages * search->notches)) {
        return FALSE;
    }
    if (!pw_driver_follow(driver, search->container) ||
        (rows = find_rows(driver->scene.state, search->container->index)) == PW_NO_WIDGET) {
        return pw_driver_fail(driver, PW_DRIVE_MISSED, "the list vanished while it was searched");
    }
    search->item = find_item(driver->scene.state, search->container->index, search->name);
    *moved = position(driver->scene.state, rows) != before;
    return TRUE;
}

typedef struct {
    int first, last;
} Span;

static Span rows_in_view(const PwState *state, int container)
{
    int rows = find_rows(state, container);
    Span span = {G_MAXINT, 0};
    for (int i = rows + 1; i < pw_state_widget(state, rows)->end; i++) {
        const PwWidget *item = pw_state_widget(state, i);
        if (item->role == PW_ROLE_CELL || item->role == PW_ROLE_LISTITEM || item->role == PW_ROLE_MENUITEM) {
            span = (Span){MIN(span.first, item->row), MAX(span.last, item->row)};
        }
    }
    return span;
}

/* Where the wheel goes so far that it has passed over rows, this turns back and takes smaller pages. */
static gboolean turn_page(PwDriver *driver, Search *search, int direction, gboolean *moved)
{
    Span before = rows_in_view(driver->scene.state, search->container->index);
    if (!turn(driver, search, direction, moved)) {
        return FALSE;
    }
    Span after = rows_in_view(driver->scene.state, search->container->index);
    gboolean skipped = after.first > before.last + 1 || before.first > after.last + 1;
    if (!skipped || !*moved || search->notches == 1 || search->item != PW_NO_WIDGET) {
        return TRUE;
    }
    gboolean going = turn(driver, search, -direction, moved);
    search->notches /= 2;
    return going;
}

/* Pages to the nearer end of the rows, leaps back, and pages to the other end, until the item shows. */
static gboolean page(PwDriver *driver, Search *search, int rows)
{
    const PwWidget *table = pw_driver_widget(driver, rows);
    int direction = pw_driver_widget(driver, table->end - 1)->row < table->rows / 2 ? -1 : 1;
    int pages = 0;
    search->notches = notches_per_page(table);
    for (int end = 0; end < 2; end++, direction = -direction) {
        gboolean moved = TRUE;
        /* The last turn did not move, and the one before may have been short. */
        if (pages > 2 && search->item == PW_NO_WIDGET &&
            !turn(driver, search, direction * (pages - 2), &moved)) {
            return FALSE;
        }
        for (pages = 0; moved && search->item == PW_NO_WIDGET && pages < MAX_PAGES; pages++) {
            int notches = search->notches;
            if (!turn_page(driver, search, direction, &moved)) {
                return FALSE;
            }
            /* That turn was taken back. */
            pages -= search->notches != notches;
        }
    }
    return TRUE;
}

static gboolean miss_item(PwDriver *driver, int container, const char *quoted)
{
    const PwState *state = driver->scene.state;
    g_autoptr(GString) what = g_string_new("has no item ");
    g_string_append(what, quoted);
    int listed = 0;
    for (int i = container + 1; i < pw_state_widget(state, container)->end && listed <= MAX_LISTED; i++) {
        if (item_of(state, container, i) == i && *pw_widget_caption(state, i)) {
            g_string_append(what, listed++ ? ", " : "; it has ");
            if (listed > MAX_LISTED) {
                g_string_append(what, "and more");
            } else {
                pw_printable_quote(what, pw_widget_caption(state, i));
            }
        }
    }
    return pw_driver_miss(driver, container, what->str);
}

static gboolean seek(PwDriver *driver, Search *search)
{
    PwTarget *container = search->container;
    search->item = find_item(driver->scene.state, container->index, search->name);
    if (search->item != PW_NO_WIDGET || find_rows(driver->scene.state, container->index) == PW_NO_WIDGET) {
        return TRUE;
    }
    PwPoint point;
    if (pw_aim_popup(driver->scene.state, container->index) == PW_NO_WIDGET &&
        !pw_driver_reach(driver, container, &point)) {
        return FALSE;
    }
    int rows = find_rows(driver->scene.state, container->index);
    search->item = find_item(driver->scene.state, container->index, search->name);
    return rows == PW_NO_WIDGET || page(driver, search, rows);
}

/* Presses a menu button, unless it is open. Where its popover is not its child, that becomes the target. */
static gboolean open_button(PwDriver *driver, PwTarget *button)
{
    if (pw_aim_popup(driver->scene.state, button->index) != PW_NO_WIDGET) {
        return TRUE;
    }
    if (!pw_driver_click(driver, button)) {
        return FALSE;
    }
    if (pw_driver_follow(driver, button) &&
        pw_aim_popup(driver->scene.state, button->index) == PW_NO_WIDGET) {
        int blocker = pw_aim_blocker(&driver->scene, button->index);
        if (blocker != PW_NO_WIDGET && pw_driver_widget(driver, blocker)->role == PW_ROLE_POPUP) {
            *button = pw_driver_target(driver, blocker);
        }
    }
    return TRUE;
}

static gboolean is_open(const PwState *state, int container)
{
    return pw_state_widget(state, container)->role == PW_ROLE_POPUP ||
           pw_aim_popup(state, container) != PW_NO_WIDGET;
}

gboolean pw_driver_select(PwDriver *driver, PwTarget *container, const char *item)
{
    g_autofree char *expanded = pw_driver_expand(driver, item);
    g_autoptr(GString) quoted = g_string_new(NULL);
    pw_printable_quote(quoted, expanded);
    g_autoptr(PwSelector) name = pw_selector_parse(quoted->str, NULL);
    if (!name) {
        return miss_item(driver, container->index, quoted->str);
    }
    PwRole role = pw_driver_widget(driver, container->index)->role;
    gboolean is_button = role == PW_ROLE_TOGGLEBUTTON || role == PW_ROLE_BUTTON;
    gboolean pops_up = is_button || role == PW_ROLE_COMBOBOX || role == PW_ROLE_MENU;
    if (pops_up && !(is_button ? open_button : pw_driver_click)(driver, container)) {
        return FALSE;
    }
    if (!pw_driver_follow(driver, container)) {
        return pw_driver_fail(driver, PW_DRIVE_MISSED, "the %s vanished when it was opened",
                              pw_role_name(role));
    }
    Search search = {.container = container, .name = name, .item = PW_NO_WIDGET};
    if (!seek(driver, &search)) {
        return FALSE;
    }
    int found = search.item;
    if (found != PW_NO_WIDGET && (pw_driver_widget(driver, found)->flags & PW_WIDGET_ENABLED)) {
        PwTarget choice = pw_driver_target(driver, found);
        return pw_driver_click(driver, &choice);
    }
    if (found == PW_NO_WIDGET) {
        miss_item(driver, container->index, quoted->str);
    } else {
        pw_driver_miss(driver, found, "is not enabled");
    }
    if (pops_up && is_open(driver->scene.state, container->index) && pw_driver_chord(driver, "Escape")) {
        pw_driver_look(driver);
    }
    return FALSE;
}
