/* What selectors match, what they say when they do not, and which one a widget is given. */
#include "hostile_text.h"
#include "ripper/selector.h"

#include <string.h>

static void set_attribute(PwState *state, PwWidget *widget, const char *key, const char *text)
{
    const char *value = pw_state_intern(state, text, -1);
    const char *keys[] = {"name", "label", "tooltip", "id", "value"};
    const char **members[] = {&widget->name, &widget->label, &widget->tooltip, &widget->id, &widget->value};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        *members[i] = g_str_equal(key, keys[i]) ? value : *members[i];
    }
    if (g_str_equal(key, "drawn")) {
        PwShape *shape = pw_state_add_shape(state, PW_SHAPE_TEXT, widget->box);
        shape->widget = pw_state_n_widgets(state) - 1;
        shape->text.string = shape->text.full = value;
    }
    widget->flags |= g_str_equal(key, "modal") ? PW_WIDGET_MODAL : 0;
    widget->flags |= g_str_equal(key, "active") ? PW_WIDGET_ACTIVE : 0;
    widget->box.width = g_str_equal(key, "sizeless") ? 0 : widget->box.width;
}

/* A widget a line, indented by a space for each level: ROLE|KEY=VALUE|... Each has a box of its own. */
static PwState *state_of(const char *outline)
{
    PwState *state = pw_state_new();
    g_auto(GStrv) lines = g_strsplit(outline, "\n", -1);
    int open[16] = {PW_NO_WIDGET};
    for (int i = 0; lines[i]; i++) {
        gsize depth = strspn(lines[i], " ");
        g_auto(GStrv) parts = g_strsplit(lines[i] + depth, "|", -1);
        PwRole role = PW_ROLE_OTHER;
        g_assert_true(pw_role_parse(parts[0], &role));
        PwWidget *widget = pw_state_add_widget(state, role, open[depth]);
        widget->box = (PwBox){0, i * 20, 100, 20};
        open[depth + 1] = i;
        for (char **part = parts + 1; *part; part++) {
            g_auto(GStrv) pair = g_strsplit(*part, "=", 2);
            set_attribute(state, widget, pair[0], pair[1]);
        }
    }
    pw_state_link(state);
    return state;
}

static void assert_resolves(const char *outline, const char *text, int wanted)
{
    g_autoptr(PwState) state = state_of(outline);
    g_autoptr(PwSelector) selector = pw_selector_parse(text, NULL);
    int found = pw_selector_resolve(selector, state, NULL);
    if (found != wanted) {
        g_test_fail_printf("%s gives %d, not %d", text, found, wanted);
    }
}

static void test_names(void)
{
    assert_resolves("menuitem|name=Save As...", "menuitem \"Save _As…\"", 0);
    assert_resolves("menuitem|name=&Save  As… ", "menuitem \" Save As...\"", 0);
    assert_resolves("entry|label=Name\u00a0:", "entry \"Name\"", 0);
    assert_resolves("cell|name=21\u200e:25 \u200f", "cell \"21:25\"", 0);
    assert_resolves("button|name=e\nbutton|name=E", "button \"E\"", 1);
    assert_resolves("button|name=&\nbutton|name=_\nbutton|name=:", "button \"_\"", 1);
    assert_resolves("cell|name=a1.txt", "cell \"a_1.txt\"", PW_NO_WIDGET);
    assert_resolves("button|name=Saved", "button \"Save\"", PW_NO_WIDGET);
    assert_resolves("label|name=File Saved at 9", "label /Saved .*/", 0);
    assert_resolves("label|name=a/b", "/^A\\/B$/i", 0);
    assert_resolves("label|name=File Saved", "label /^Saved/", PW_NO_WIDGET);
    assert_resolves("button|name=ok\nbutton|id=ok", "id \"ok\"", 1);
}

static void test_other_names(void)
{
    assert_resolves("button|name=gtk-save|tooltip=Save", "button \"Save\"", 0);
    assert_resolves("button|name=seven|drawn=7", "button \"7\"", 0);
    assert_resolves("listitem\n panel\n  label|name=Inbox", "listitem \"Inbox\"", 0);
    assert_resolves("canvas|drawn=Game over", "\"Game over\"", 0);
    assert_resolves("entry|value=hello|drawn=hello", "\"hello\"", PW_NO_WIDGET);
    assert_resolves("tab|name=General\n panel\n  label|name=Font", "tab \"Font\"", PW_NO_WIDGET);
    assert_resolves("combobox\n togglebutton|drawn=Red", "togglebutton \"Red\"", PW_NO_WIDGET);
}

static void test_no_second_match(void)
{
    g_autoptr(PwState) state =
        state_of("window\n button|name=OK\n  panel\n   label|name=OK\ntooltip|name=OK\n label|name=OK");
    g_autoptr(PwSelector) selector = pw_selector_parse("\"OK\"", NULL);
    g_autoptr(GArray) matches = pw_selector_match(selector, state);
    g_assert_cmpmem(matches->data, matches->len * sizeof(int), (int[]){1}, sizeof(int));
    assert_resolves("button|name=OK\n label|name=OK", "label \"OK\"", 1);
    assert_resolves("window\ntooltip\n label|name=Hint", "label \"Hint\"", 2);
}

static void test_places(void)
{
    const char *outline = "window\n entry\n entry\ndialog|name=Find\n panel\n  entry\n entry";
    assert_resolves(outline, "entry nth 3", 5);
    assert_resolves(outline, "entry nth 2 in dialog \"Find\"", 6);
    assert_resolves(outline, "entry nth 3 in dialog", PW_NO_WIDGET);
    assert_resolves(outline, "entry in panel in dialog", 5);
    assert_resolves(outline, "dialog in dialog", PW_NO_WIDGET);
}

static void test_ties(void)
{
    const char *ok = "\"OK\"";
    assert_resolves("window\n button|name=OK\ndialog|modal\n button|name=OK", ok, 3);
    assert_resolves("window\n button|name=OK\ndialog\n button|name=OK", ok, PW_NO_WIDGET);
    assert_resolves("dialog|modal|active\n button|name=OK\ndialog|modal\n button|name=OK", ok, 1);
    assert_resolves("dialog|modal\n button|name=OK\npopup\n menuitem|name=OK", ok, 3);
    assert_resolves("window\n button|name=OK\n button|name=OK\ndialog|modal", ok, PW_NO_WIDGET);
    assert_resolves("button|name=OK|sizeless\nbutton|name=OK", ok, 1);
    assert_resolves("button|name=Apply|tooltip=OK\nbutton|name=OK", ok, 1);
    assert_resolves("button|tooltip=OK\nbutton|name=OK", ok, PW_NO_WIDGET);
    assert_resolves("label|name=OK\nentry|label=OK", ok, 1);
}

static const char editor[] = "window|name=notes.txt - Editor\n"
                             " menubar\n"
                             "  menu|name=File\n"
                             "   popup\n"
                             "    menuitem|name=Save As…\n"
                             "    separator\n"
                             " toolbar\n"
                             "  button|tooltip=Open\n"
                             "  button\n"
                             "  button|id=redo\n"
                             " combobox|name=Red|value=Red\n"
                             " button|name=OK\n"
                             "dialog|name=Preferences\n"
                             " panel|name=Margins\n"
                             "  spinbutton|value=3|drawn=3\n"
                             "  spinbutton|value=4\n"
                             " entry|label=Name:|value=Ann\n"
                             " button|name=Add|id=add_font\n"
                             " button|name=Add\n"
                             " button|name=OK\n"
                             " button|drawn=Reset";

static void test_generated(void)
{
    static const char *const wanted[] = {
        "window",
        "menubar",
        "menu \"File\"",
        "popup in menu \"File\"",
        "menuitem \"Save As…\"",
        "separator in menu \"File\"",
        "toolbar",
        "button \"Open\"",
        "button nth 2 in toolbar",
        "button id \"redo\"",
        "combobox in window",
        "button \"OK\" in window",
        "dialog \"Preferences\"",
        "panel \"Margins\"",
        "spinbutton nth 1 in panel \"Margins\"",
        "spinbutton nth 2 in panel \"Margins\"",
        "entry \"Name:\"",
        "button id \"add_font\"",
        "button \"Add\" nth 2 in dialog \"Preferences\"",
        "button \"OK\" in dialog \"Preferences\"",
        "button \"Reset\"",
    };
    g_autoptr(PwState) state = state_of(editor);
    g_assert_cmpint(pw_state_n_widgets(state), ==, G_N_ELEMENTS(wanted));
    for (int i = 0; i < pw_state_n_widgets(state); i++) {
        g_autoptr(PwSelector) selector = pw_selector_for_widget(state, i);
        g_autofree char *text = pw_selector_format(selector);
        g_assert_cmpstr(text, ==, wanted[i]);
    }
}

static void test_explanations(void)
{
    static const char *const cases[][2] = {
        {"button \"OK\"",
         "2 widgets match button \"OK\": button \"OK\" in window, button \"OK\" in dialog \"Preferences\""},
        {"menuitem \"Save as\"",
         "nothing matches menuitem \"Save as\"; the nearest is menuitem \"Save As…\""},
        {"menuitem \"File\"",
         "nothing matches menuitem \"File\"; the nearest are menu \"File\", menuitem \"Save As…\""},
        {"entry in dialog \"Preference\"",
         "nothing matches entry in dialog \"Preference\", because nothing "
         "matches dialog \"Preference\"; the nearest is dialog \"Preferences\""},
        {"slider", "nothing matches slider; no slider is showing"},
    };
    g_autoptr(PwState) state = state_of(editor);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PwSelector) selector = pw_selector_parse(cases[i][0], NULL);
        g_autofree char *why = NULL;
        g_assert_cmpint(pw_selector_resolve(selector, state, &why), ==, PW_NO_WIDGET);
        g_assert_cmpstr(why, ==, cases[i][1]);
    }
}

/* Mostly empty or nearly the same, so that widgets collide. */
static const char *random_name(PwState *state, GRand *rand)
{
    static const char *const usual[] = {"", "", "", "", "", "", "OK", "_OK", "OK:", "a…", "a...", " "};
    int pick = g_rand_int_range(rand, 0, G_N_ELEMENTS(usual) + 1);
    g_autofree char *hostile = hostile_text(rand);
    return pick < (int)G_N_ELEMENTS(usual) ? usual[pick] : pw_state_intern(state, hostile, -1);
}

static PwState *random_state(GRand *rand)
{
    static const PwRole usual[] = {PW_ROLE_BUTTON, PW_ROLE_LABEL,  PW_ROLE_PANEL,
                                   PW_ROLE_WINDOW, PW_ROLE_DIALOG, PW_ROLE_TOOLTIP};
    PwState *state = pw_state_new();
    for (int i = 0, count = g_rand_int_range(rand, 1, 40); i < count; i++) {
        int parent = i - 1;
        while (parent != PW_NO_WIDGET && g_rand_int_range(rand, 0, 5) < 2) {
            parent = pw_state_widget(state, parent)->parent;
        }
        PwRole role = g_rand_boolean(rand) ? usual[g_rand_int_range(rand, 0, G_N_ELEMENTS(usual))]
                                           : (PwRole)g_rand_int_range(rand, 0, PW_ROLE_COUNT);
        PwWidget *widget = pw_state_add_widget(state, role, parent);
        widget->flags = g_rand_int(rand);
        widget->box = (PwBox){0, 0, g_rand_int_range(rand, 0, 4), 1};
        static const char *const keys[] = {"name", "label", "tooltip", "id", "value", "drawn"};
        for (gsize k = 0; k < G_N_ELEMENTS(keys); k++) {
            set_attribute(state, widget, keys[k], random_name(state, rand));
        }
    }
    pw_state_link(state);
    return state;
}

static void test_every_widget_has_a_selector(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int round = 0; round < 500 && !g_test_failed(); round++) {
        g_autoptr(PwState) state = random_state(rand);
        for (int i = 0; i < pw_state_n_widgets(state); i++) {
            g_autoptr(PwSelector) made = pw_selector_for_widget(state, i);
            g_autofree char *text = pw_selector_format(made);
            g_autoptr(PwSelector) read = pw_selector_parse(text, NULL);
            g_autoptr(GArray) matches = pw_selector_match(read, state);
            g_assert_cmpmem(matches->data, matches->len * sizeof i, &i, sizeof i);
            g_assert_cmpuint(pw_selector_digest(read), ==, pw_selector_digest(made));
        }
    }
}

static void test_digests_differ(void)
{
    static const char *const texts[] = {
        "button",           "\"a\"",           "id \"a\"", "/a/", "/a/i", "label \"a\"", "button nth 1",
        "button in dialog", "dialog in button"};
    guint64 digests[G_N_ELEMENTS(texts)];
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(PwSelector) selector = pw_selector_parse(texts[i], NULL);
        digests[i] = pw_selector_digest(selector);
        for (gsize k = 0; k < i; k++) {
            g_assert_cmpuint(digests[k], !=, digests[i]);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/selector/names", test_names);
    g_test_add_func("/selector/other-names", test_other_names);
    g_test_add_func("/selector/no-second-match", test_no_second_match);
    g_test_add_func("/selector/places", test_places);
    g_test_add_func("/selector/ties", test_ties);
    g_test_add_func("/selector/generated", test_generated);
    g_test_add_func("/selector/explanations", test_explanations);
    g_test_add_func("/selector/every-widget-has-a-selector", test_every_widget_has_a_selector);
    g_test_add_func("/selector/digests-differ", test_digests_differ);
    return g_test_run();
}
