/* The steps that give a widget a value: `type` and `set`. */
#include "ripper/driver_parts.h"

#include "ripper/expectation.h"
#include "ripper/homing.h"
#include "ripper/keys.h"

#include <math.h>

#define MAX_SLIDES 32
#define MAX_NUDGES 200

/* The widget in `target` that takes its text: the entry of a combo box, or the target itself. */
static PwTarget text_field(const PwDriver *driver, const PwTarget *target)
{
    const PwWidget *outer = pw_driver_widget(driver, target->index);
    for (int i = target->index + 1; outer->role == PW_ROLE_COMBOBOX && i < outer->end; i++) {
        if (pw_driver_widget(driver, i)->role == PW_ROLE_ENTRY) {
            return pw_driver_target(driver, i);
        }
    }
    return *target;
}

static gboolean has_keys(const PwDriver *driver, int index)
{
    const PwWidget *widget = pw_driver_widget(driver, index);
    return (widget->flags & PW_WIDGET_FOCUSED) &&
           (pw_driver_widget(driver, widget->window)->flags & PW_WIDGET_ACTIVE);
}

static gboolean focus(PwDriver *driver, PwTarget *field)
{
    PwPoint point;
    if (has_keys(driver, field->index)) {
        return TRUE;
    }
    if (!pw_driver_reach(driver, field, &point)) {
        return FALSE;
    }
    /* The middle of an editable combo box is its entry. */
    const PwWidget *widget = pw_driver_widget(driver, field->index);
    if (widget->role == PW_ROLE_COMBOBOX) {
        point = pw_box_centre(widget->clip);
    }
    return pw_driver_click_at(driver, point, Button1) && pw_driver_look(driver) &&
           (pw_driver_follow(driver, field) ||
            pw_driver_fail(driver, PW_DRIVE_MISSED, "the widget vanished when it was clicked"));
}

/* A popup's window is never the active one, and a canvas need not say that it has the focus. */
static gboolean refuses_keys(const PwDriver *driver, int index)
{
    const PwWidget *widget = pw_driver_widget(driver, index);
    return (widget->role == PW_ROLE_ENTRY || widget->role == PW_ROLE_SPINBUTTON) &&
           !(widget->flags & PW_WIDGET_FOCUSED) &&
           pw_driver_widget(driver, widget->window)->role != PW_ROLE_POPUP;
}

/* Programs often take ctrl+a for a command of their own, and seldom these keys. */
static gboolean replace_text(PwDriver *driver, const PwWidget *field, const char *text, gboolean slowly)
{
    gboolean lines = (field->flags & PW_WIDGET_MULTILINE) != 0;
    gboolean holds_text = field->role == PW_ROLE_ENTRY || field->role == PW_ROLE_SPINBUTTON ||
                          (field->flags & PW_WIDGET_EDITABLE);
    if (holds_text && (*field->value || (field->flags & PW_WIDGET_PASSWORD)) &&
        !(pw_driver_chord(driver, lines ? "ctrl+End" : "End") &&
          pw_driver_chord(driver, lines ? "ctrl+shift+Home" : "shift+Home") &&
          pw_driver_chord(driver, "BackSpace"))) {
        return FALSE;
    }
    return pw_driver_give(driver, (PwGesture){.kind = PW_GESTURE_TEXT, .text = text, .n = slowly}) &&
           pw_driver_look(driver);
}

gboolean pw_driver_type(PwDriver *driver, PwTarget *target, const char *text)
{
    PwTarget field = text_field(driver, target);
    const PwWidget *widget = pw_driver_widget(driver, field.index);
    if ((widget->role == PW_ROLE_ENTRY || widget->role == PW_ROLE_COMBOBOX) &&
        !(widget->flags & PW_WIDGET_EDITABLE)) {
        return pw_driver_miss(driver, field.index, "is not editable");
    }
    if (!focus(driver, &field)) {
        return FALSE;
    }
    /* The keys would go to some other widget. */
    if (refuses_keys(driver, field.index)) {
        return pw_driver_miss(driver, field.index, "does not take the focus when it is clicked");
    }
    if (!replace_text(driver, pw_driver_widget(driver, field.index), text, FALSE)) {
        return FALSE;
    }
    if (!pw_driver_follow(driver, &field) || !has_keys(driver, field.index)) {
        return TRUE;
    }
    g_autofree char *typed = pw_driver_expand(driver, text);
    widget = pw_driver_widget(driver, field.index);
    gboolean dropped =
        widget->role == PW_ROLE_ENTRY && pw_keys_seem_dropped(typed, widget->value, driver->unprobed);
    return !dropped || replace_text(driver, widget, text, TRUE);
}

static gboolean set_checked(PwDriver *driver, PwTarget *target, const char *value)
{
    static const char *const on[] = {"on", "true", "yes", "checked", "1", NULL};
    static const char *const off[] = {"off", "false", "no", "unchecked", "0", NULL};
    g_autofree char *word = g_ascii_strdown(value, -1);
    gboolean wanted = g_strv_contains(on, word);
    if (!wanted && !g_strv_contains(off, word)) {
        return pw_driver_miss(driver, target->index, "can only be set to on or off");
    }
    if (wanted == ((pw_driver_widget(driver, target->index)->flags & PW_WIDGET_CHECKED) != 0)) {
        return pw_driver_look(driver);
    }
    if (!pw_driver_click(driver, target)) {
        return FALSE;
    }
    /* A menu item is gone once it is clicked. */
    if (pw_driver_follow(driver, target) &&
        wanted != ((pw_driver_widget(driver, target->index)->flags & PW_WIDGET_CHECKED) != 0)) {
        return pw_driver_miss(driver, target->index, wanted ? "stays off" : "stays on");
    }
    return TRUE;
}

/* Looks, and reads the number that the target has now. */
static gboolean read_number(PwDriver *driver, PwTarget *target, double *number)
{
    if (!pw_driver_look(driver)) {
        return FALSE;
    }
    return (pw_driver_follow(driver, target) &&
            pw_value_parse_number(pw_driver_widget(driver, target->index)->value, number)) ||
           pw_driver_fail(driver, PW_DRIVE_MISSED,
                          "the widget vanished, or lost its value, while it was set");
}

static gboolean is_close(double a, double b)
{
    return fabs(a - b) <= 1e-9 * fmax(fabs(b), 1);
}

/* Holds the knob, and moves it by what the values so far say. */
static gboolean slide(PwDriver *driver, PwTarget *target, PwPoint point, double wanted, double *now)
{
    PwWidget range = *pw_driver_widget(driver, target->index);
    gboolean vertical = range.box.height > range.box.width;
    double *along = vertical ? &point.y : &point.x;
    double length = vertical ? range.box.height : range.box.width;
    PwBox screen = driver->scene.state->screen;
    /* A knob that is held by its far side needs the pointer to go past the end of the trough. */
    PwHoming homing = {.wanted = wanted,
                       .first = fmax(*along - length, 0),
                       .last = fmin(*along + length, (vertical ? screen.height : screen.width) - 1),
                       .slope = length / (range.maximum - range.minimum)};
    gboolean going = pw_driver_move(driver, point) &&
                     pw_driver_give(driver, (PwGesture){.kind = PW_GESTURE_PRESS, .n = Button1}) &&
                     read_number(driver, target, now);
    for (int i = 0; going && i < MAX_SLIDES && !is_close(*now, wanted); i++) {
        double next = pw_homing_next(&homing, (PwReading){*along, *now});
        if (next == *along) {
            break;
        }
        *along = next;
        /* The motion with which the pointer leaves a widget may not reach it, so there are two. */
        going = pw_driver_move(driver, (PwPoint){point.x + vertical, point.y + !vertical}) &&
                pw_driver_pause(driver) && pw_driver_move(driver, point) && read_number(driver, target, now);
    }
    return pw_driver_give(driver, (PwGesture){.kind = PW_GESTURE_RELEASE, .n = Button1}) && going &&
           read_number(driver, target, now);
}

/* Steps the value, up with the first gesture and down with the second, for as long as it comes nearer. */
static gboolean nudge(PwDriver *driver, PwTarget *target, const PwGesture steps[2], double wanted,
                      double *now)
{
    int way = wanted < *now;
    int turns = 0;
    for (int i = 0; i < MAX_NUDGES && turns < 2 && !is_close(*now, wanted); i++) {
        double before = *now;
        if (!pw_driver_give(driver, steps[way]) || !read_number(driver, target, now)) {
            return FALSE;
        }
        if (fabs(*now - wanted) < fabs(before - wanted)) {
            continue;
        }
        way = !way;
        turns++;
        if (*now != before && !(pw_driver_give(driver, steps[way]) && read_number(driver, target, now))) {
            return FALSE;
        }
    }
    return TRUE;
}

/* In some toolkits a press beside the knob turns a page and holds nothing. There the knob is the only child.
 */
static PwPoint grip_of(const PwDriver *driver, int range, PwPoint anywhere)
{
    const PwWidget *outer = pw_driver_widget(driver, range);
    const PwWidget *knob = outer->end == range + 2 ? pw_driver_widget(driver, range + 1) : NULL;
    return knob && knob->role == PW_ROLE_OTHER && !pw_box_is_empty(knob->visible)
               ? pw_box_centre(knob->visible)
               : anywhere;
}

static gboolean move_range(PwDriver *driver, PwTarget *target, double wanted, double *now)
{
    PwPoint point;
    if (!pw_driver_reach(driver, target, &point) ||
        !slide(driver, target, grip_of(driver, target->index, point), wanted, now)) {
        return FALSE;
    }
    /* The arrow keys reach the values between two pixels. */
    static const PwGesture arrows[] = {{.kind = PW_GESTURE_CHORD, .text = "Right"},
                                       {.kind = PW_GESTURE_CHORD, .text = "Left"}};
    return !has_keys(driver, target->index) || nudge(driver, target, arrows, wanted, now);
}

static gboolean spin_to(PwDriver *driver, PwTarget *target, const char *value, double wanted, double *now)
{
    static const PwGesture wheel[] = {{.kind = PW_GESTURE_WHEEL, .y = -1},
                                      {.kind = PW_GESTURE_WHEEL, .y = 1}};
    if (!focus(driver, target)) {
        return FALSE;
    }
    if (refuses_keys(driver, target->index) ||
        !(pw_driver_widget(driver, target->index)->flags & PW_WIDGET_EDITABLE)) {
        PwPoint point;
        return pw_driver_reach(driver, target, &point) && pw_driver_move(driver, point) &&
               nudge(driver, target, wheel, wanted, now);
    }
    /* It takes its text when it loses the focus. Return could also press a dialog's OK. */
    return pw_driver_type(driver, target, value) && pw_driver_chord(driver, "Tab") &&
           read_number(driver, target, now);
}

static gboolean set_number(PwDriver *driver, PwTarget *target, const char *value)
{
    PwWidget range = *pw_driver_widget(driver, target->index);
    double wanted = 0;
    double now = 0;
    if (!pw_value_parse_number(value, &wanted) || wanted < range.minimum || wanted > range.maximum) {
        g_autofree char *what = g_strdup_printf("takes a number from %g to %g", range.minimum, range.maximum);
        return pw_driver_miss(driver, target->index, what);
    }
    if (pw_value_parse_number(range.value, &now) && is_close(now, wanted)) {
        return pw_driver_look(driver);
    }

    gboolean spin = range.role == PW_ROLE_SPINBUTTON;
    if (!(spin ? spin_to(driver, target, value, wanted, &now) : move_range(driver, target, wanted, &now))) {
        return FALSE;
    }
    /* A knob moves by whole pixels, and a scroll bar takes no keys that would go between them. */
    double slack =
        spin ? 0 : (range.maximum - range.minimum) * (range.role == PW_ROLE_SCROLLBAR ? 0.05 : 0.01);
    if (is_close(now, wanted) || fabs(now - wanted) <= slack) {
        return TRUE;
    }
    g_autofree char *what = g_strdup_printf("went to %g, and no nearer to %g", now, wanted);
    return pw_driver_miss(driver, target->index, what);
}

gboolean pw_driver_set(PwDriver *driver, PwTarget *target, const char *value)
{
    const PwWidget *widget = pw_driver_widget(driver, target->index);
    switch (widget->role) {
    case PW_ROLE_SLIDER:
    case PW_ROLE_SCROLLBAR:
    case PW_ROLE_SPINBUTTON:
        return set_number(driver, target, value);
    case PW_ROLE_ENTRY:
        return pw_driver_type(driver, target, value);
    case PW_ROLE_COMBOBOX:
        return pw_driver_select(driver, target, value);
    default:
        if (widget->flags & PW_WIDGET_CHECKABLE) {
            return set_checked(driver, target, value);
        }
        return pw_driver_miss(driver, target->index, "has no value to set");
    }
}
