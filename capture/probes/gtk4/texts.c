/* What a widget is called. GTK has no getters for accessible attributes, but its functions for tests tell
 * what an attribute is when they are asked whether it is something else. */
#include "capture/probes/gtk4/widgets.h"

static const char *accessible_text(PwTree *tree, GtkWidget *widget, GtkAccessibleProperty property)
{
    GtkAccessible *accessible = GTK_ACCESSIBLE(widget);
    return gtk_test_accessible_has_property(accessible, property)
               ? pw_tree_keep(tree, gtk_test_accessible_check_property(accessible, property, ""))
               : NULL;
}

/* The first widget that `widget` is labelled by. The relation is told as "GtkLabel<0x55d0c0ffee00>". */
static GtkWidget *labeller_of(GtkWidget *widget)
{
    GtkAccessible *accessible = GTK_ACCESSIBLE(widget);
    if (!gtk_test_accessible_has_relation(accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY)) {
        return NULL;
    }
    g_autofree char *told =
        gtk_test_accessible_check_relation(accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY, NULL);
    const char *address = told ? strstr(told, "<0x") : NULL;
    void *labeller = NULL;
    return address && sscanf(address, "<%p>", &labeller) == 1 && GTK_IS_WIDGET(labeller) ? labeller : NULL;
}

static gboolean is_on_show(GtkWidget *widget)
{
    return gtk_widget_get_visible(widget) && gtk_widget_get_child_visible(widget) && !GTK_IS_NATIVE(widget);
}

GtkWidget *pw_widget_find(GtkWidget *widget, gboolean (*fits)(GtkWidget *widget))
{
    GtkWidget *found = widget && fits(widget) ? widget : NULL;
    for (GtkWidget *child = widget ? gtk_widget_get_first_child(widget) : NULL; child && !found;
         child = gtk_widget_get_next_sibling(child)) {
        found = is_on_show(child) ? pw_widget_find(child, fits) : NULL;
    }
    return found;
}

static gboolean is_caption(GtkWidget *widget)
{
    return GTK_IS_LABEL(widget) && *gtk_label_get_text(GTK_LABEL(widget)) &&
           !pw_widget_is_styled(widget, "accelerator");
}

GtkLabel *pw_widget_find_label(GtkWidget *widget)
{
    return GTK_LABEL(pw_widget_find(widget, is_caption));
}

/* The text that `widget` itself draws, or NULL. */
static const char *drawn_text(PwTree *tree, GtkWidget *widget)
{
    char *text = NULL;
    if (GTK_IS_LABEL(widget)) {
        return gtk_label_get_text(GTK_LABEL(widget));
    }
    if (GTK_IS_CELL_VIEW(widget)) {
        return pw_rows_shown(tree, GTK_CELL_VIEW(widget));
    }
    if (pw_widget_is_a(widget, "GtkInscription") ||
        (GTK_IS_TEXT(widget) && gtk_text_get_visibility(GTK_TEXT(widget)))) {
        g_object_get(widget, "text", &text, NULL);
    }
    return pw_tree_keep(tree, text);
}

static void append_shown(PwTree *tree, GtkWidget *widget, GString *all)
{
    const char *text = drawn_text(tree, widget);
    if (text && *text) {
        g_string_append(g_string_append(all, all->len ? " " : ""), text);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        if (is_on_show(child)) {
            append_shown(tree, child, all);
        }
    }
}

const char *pw_widget_shown_text(PwTree *tree, GtkWidget *widget)
{
    GString *all = g_string_new(NULL);
    append_shown(tree, widget, all);
    return pw_tree_keep(tree, g_string_free(all, FALSE));
}

/* The label within `widget` that is its caption. */
static GtkLabel *own_label(GtkWidget *widget, PwRole role)
{
    if (GTK_IS_EXPANDER(widget)) {
        return pw_widget_find_label(gtk_expander_get_label_widget(GTK_EXPANDER(widget)));
    }
    if (GTK_IS_LABEL(widget)) {
        return GTK_LABEL(widget);
    }
    gboolean captioned = role == PW_ROLE_BUTTON || role == PW_ROLE_TOGGLEBUTTON || role == PW_ROLE_CHECKBOX ||
                         role == PW_ROLE_RADIO || role == PW_ROLE_LINK || role == PW_ROLE_MENU ||
                         role == PW_ROLE_MENUITEM || role == PW_ROLE_TAB || role == PW_ROLE_HEADER;
    return captioned ? pw_widget_find_label(widget) : NULL;
}

/* The label that stands for `widget`, other than `own`. */
static GtkLabel *find_caption(GtkWidget *widget, GtkLabel *own)
{
    GtkWidget *labeller = labeller_of(widget);
    GtkLabel *caption = labeller == widget ? NULL : pw_widget_find_label(labeller);
    g_autoptr(GList) labels = caption ? NULL : gtk_widget_list_mnemonic_labels(widget);
    for (GList *item = labels; item && !caption; item = item->next) {
        caption = GTK_IS_LABEL(item->data) ? item->data : NULL;
    }
    return caption == own ? NULL : caption;
}

static const char *name_of(PwTree *tree, GtkWidget *widget, PwRole role, GtkLabel *own)
{
    if (GTK_IS_WINDOW(widget)) {
        return gtk_window_get_title(GTK_WINDOW(widget));
    }
    const char *given = role == PW_ROLE_LABEL ? drawn_text(tree, widget) : NULL;
    given = given ? given : accessible_text(tree, widget, GTK_ACCESSIBLE_PROPERTY_LABEL);
    /* GTK copies a caption into the accessible name with its underscore. */
    if (given && *given && !(own && g_str_equal(given, gtk_label_get_label(own)))) {
        return given;
    }
    if (own) {
        return gtk_label_get_text(own);
    }
    return role == PW_ROLE_CELL || role == PW_ROLE_MENUITEM ? pw_widget_shown_text(tree, widget) : NULL;
}

static const char *accelerator_of(PwTree *tree, GtkWidget *item)
{
    g_autofree char *accelerator = NULL;
    guint key = 0;
    GdkModifierType modifiers = 0;
    g_object_get(item, "accel", &accelerator, NULL);
    return accelerator && gtk_accelerator_parse(accelerator, &key, &modifiers)
               ? pw_widget_chord(tree, key, modifiers)
               : NULL;
}

static const char *tooltip_of(PwTree *tree, GtkWidget *widget)
{
    const char *tooltip = gtk_widget_get_tooltip_text(widget);
    if (!tooltip && pw_widget_wraps_button(widget) && gtk_widget_get_first_child(widget)) {
        tooltip = gtk_widget_get_tooltip_text(gtk_widget_get_first_child(widget));
    }
    return tooltip ? tooltip : accessible_text(tree, widget, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION);
}

void pw_widget_describe_texts(PwTree *tree, GtkWidget *widget, PwWidget *out)
{
    GtkLabel *own = own_label(widget, out->role);
    GtkLabel *caption = find_caption(widget, own);
    out->name = name_of(tree, widget, out->role, own);
    out->label = caption ? gtk_label_get_text(caption) : NULL;
    out->tooltip = tooltip_of(tree, widget);
    out->id = pw_widget_id(widget);
    out->class_name = G_OBJECT_TYPE_NAME(widget);
    /* A window's title and first label change, but its class is what its template is called. */
    if (!out->id && GTK_IS_WINDOW(widget) && !pw_type_is_toolkits(G_OBJECT_TYPE(widget))) {
        out->id = out->class_name;
    }
    /* A label's mnemonic is that of the widget that it stands for. */
    if (!GTK_IS_LABEL(widget) || !gtk_label_get_mnemonic_widget(own)) {
        out->mnemonic = pw_widget_mnemonic(tree, own);
    }
    if (!out->mnemonic) {
        out->mnemonic = pw_widget_mnemonic(tree, caption);
    }
    if (out->role == PW_ROLE_MENUITEM && pw_widget_is_a(widget, "GtkModelButton")) {
        out->accelerator = accelerator_of(tree, widget);
        /* An item that shows only its icon still has its text. */
        if (!*out->name) {
            char *text = NULL;
            g_object_get(widget, "text", &text, NULL);
            out->name = pw_tree_keep(tree, text);
        }
    }
}
