/* A widget's texts, flags, value and size. */
#include "capture/probes/gtk3/parts.h"

static void look_for_label(GtkWidget *child, gpointer data)
{
    GtkLabel **label = data;
    if (!*label && gtk_widget_get_visible(child)) {
        *label = pw_widget_find_label(child);
    }
}

GtkLabel *pw_widget_find_label(GtkWidget *widget)
{
    GtkLabel *label = GTK_IS_LABEL(widget) ? GTK_LABEL(widget) : NULL;
    if (GTK_IS_CONTAINER(widget)) {
        gtk_container_forall(GTK_CONTAINER(widget), look_for_label, &label);
    }
    return label;
}

/* The label outside `widget` that stands for it. */
static GtkLabel *find_caption(GtkWidget *widget, AtkObject *accessible)
{
    AtkRelation *relation =
        accessible->relation_set
            ? atk_relation_set_get_relation_by_type(accessible->relation_set, ATK_RELATION_LABELLED_BY)
            : NULL;
    GPtrArray *targets = relation ? atk_relation_get_target(relation) : NULL;
    if (targets && targets->len > 0 && GTK_IS_ACCESSIBLE(targets->pdata[0])) {
        return pw_widget_find_label(gtk_accessible_get_widget(targets->pdata[0]));
    }
    g_autoptr(GList) labels = gtk_widget_list_mnemonic_labels(widget);
    for (GList *item = labels; item; item = item->next) {
        if (GTK_IS_LABEL(item->data) && !gtk_widget_is_ancestor(item->data, widget)) {
            return item->data;
        }
    }
    return NULL;
}

static gboolean has_closure(GtkAccelKey *key G_GNUC_UNUSED, GClosure *closure, gpointer wanted)
{
    return closure == wanted;
}

static gboolean find_key(GClosure *closure, GtkAccelKey *found)
{
    GtkAccelGroup *group = closure ? gtk_accel_group_from_accel_closure(closure) : NULL;
    const GtkAccelKey *key = group ? gtk_accel_group_find(group, has_closure, closure) : NULL;
    if (key && key->accel_key) {
        *found = *key;
    }
    return found->accel_key != 0;
}

static const char *accelerator_of(PwTree *tree, GtkWidget *widget, GtkLabel *label)
{
    GtkAccelKey key = {0};
    if (GTK_IS_ACCEL_LABEL(label)) {
        g_autoptr(GClosure) closure = NULL;
        g_object_get(label, "accel-closure", &closure, NULL);
        gtk_accel_label_get_accel(GTK_ACCEL_LABEL(label), &key.accel_key, &key.accel_mods);
        find_key(closure, &key);
    }
    g_autoptr(GList) closures = key.accel_key ? NULL : gtk_widget_list_accel_closures(widget);
    for (GList *item = closures; item && !find_key(item->data, &key);) {
        item = item->next;
    }
    return pw_widget_chord(tree, key.accel_key, key.accel_mods);
}

static void describe_texts(PwTree *tree, GtkWidget *widget, PwWidget *out)
{
    AtkObject *accessible = gtk_widget_get_accessible(widget);
    GtkLabel *caption = find_caption(widget, accessible);
    GtkLabel *own = NULL;
    if (GTK_IS_BUTTON(widget) || GTK_IS_MENU_ITEM(widget)) {
        own = pw_widget_find_label(widget);
        out->accelerator = accelerator_of(tree, widget, own);
    } else if (GTK_IS_EXPANDER(widget)) {
        own = pw_widget_find_label(gtk_expander_get_label_widget(GTK_EXPANDER(widget)));
    } else if (GTK_IS_LABEL(widget) && !gtk_label_get_mnemonic_widget(GTK_LABEL(widget))) {
        own = GTK_LABEL(widget);
    }
    out->name = atk_object_get_name(accessible);
    out->label = caption ? gtk_label_get_text(caption) : NULL;
    out->mnemonic = pw_widget_mnemonic(tree, own);
    if (!out->mnemonic) {
        out->mnemonic = pw_widget_mnemonic(tree, caption);
    }
    out->class_name = G_OBJECT_TYPE_NAME(widget);

    /* The program names the tool item, and the user operates the button inside it. */
    GtkWidget *parent = gtk_widget_get_parent(widget);
    GtkWidget *named = GTK_IS_TOOL_BUTTON(parent) && GTK_IS_BUTTON(widget) ? parent : widget;
    gboolean wraps = GTK_IS_TOOL_BUTTON(widget) && GTK_IS_BUTTON(gtk_bin_get_child(GTK_BIN(widget)));
    out->id = wraps ? NULL : pw_widget_id(named);
    const char *tool = named == parent ? gtk_tool_button_get_label(GTK_TOOL_BUTTON(parent)) : NULL;
    if (tool && !out->label) {
        g_autoptr(GString) plain = g_string_new(tool);
        if (gtk_tool_button_get_use_underline(GTK_TOOL_BUTTON(parent))) {
            g_string_replace(plain, "_", "", 1);
        }
        out->label = pw_tree_keep(tree, g_strdup(plain->str));
    }
    GtkWidget *tipped = gtk_widget_get_has_tooltip(widget) ? widget : named;
    if (gtk_widget_get_has_tooltip(tipped) && !wraps) {
        out->tooltip = pw_tree_keep(tree, gtk_widget_get_tooltip_text(tipped));
    }
    if (!out->tooltip) {
        out->tooltip = accessible->description;
    }
}

static PwWidgetFlags check_flags(GtkWidget *widget, PwRole role)
{
    gboolean active = FALSE;
    gboolean exclusive = role == PW_ROLE_RADIO;
    if (GTK_IS_CHECK_MENU_ITEM(widget)) {
        /* Every item of a menu model is a check item, and only its role tells whether it is used as one. */
        if (atk_object_get_role(gtk_widget_get_accessible(widget)) == ATK_ROLE_MENU_ITEM ||
            role == PW_ROLE_MENU) {
            return 0;
        }
        active = gtk_check_menu_item_get_active(GTK_CHECK_MENU_ITEM(widget));
        exclusive = gtk_check_menu_item_get_draw_as_radio(GTK_CHECK_MENU_ITEM(widget));
    } else if (GTK_IS_MODEL_BUTTON(widget)) {
        GtkButtonRole kind = GTK_BUTTON_ROLE_NORMAL;
        g_object_get(widget, "role", &kind, "active", &active, NULL);
        if (kind == GTK_BUTTON_ROLE_NORMAL) {
            return 0;
        }
        exclusive = kind == GTK_BUTTON_ROLE_RADIO;
    } else if (GTK_IS_TOGGLE_BUTTON(widget) || GTK_IS_SWITCH(widget)) {
        g_object_get(widget, "active", &active, NULL);
    } else if (role == PW_ROLE_RADIO || role == PW_ROLE_CHECKBOX || role == PW_ROLE_TOGGLEBUTTON) {
        g_autoptr(AtkStateSet) states = atk_object_ref_state_set(gtk_widget_get_accessible(widget));
        active = atk_state_set_contains_state(states, ATK_STATE_CHECKED);
    } else {
        return 0;
    }
    return PW_WIDGET_CHECKABLE | pw_flag_if(active, PW_WIDGET_CHECKED) |
           pw_flag_if(exclusive, PW_WIDGET_EXCLUSIVE);
}

static gboolean dismisses(GtkWidget *widget)
{
    GtkWidget *window = GTK_IS_BUTTON(widget) ? gtk_widget_get_toplevel(widget) : NULL;
    return GTK_IS_DIALOG(window) &&
           (gtk_dialog_get_response_for_widget(GTK_DIALOG(window), widget) != GTK_RESPONSE_NONE ||
            (gtk_widget_get_parent(widget) == gtk_dialog_get_action_area(GTK_DIALOG(window)) &&
             !GTK_IS_TOGGLE_BUTTON(widget)));
}

static PwWidgetFlags window_flags(GtkWidget *widget)
{
    if (GTK_IS_WINDOW(widget)) {
        GtkWindow *window = GTK_WINDOW(widget);
        return pw_flag_if(gtk_window_get_modal(window) || gtk_widget_has_grab(widget), PW_WIDGET_MODAL) |
               pw_flag_if(gtk_window_is_active(window), PW_WIDGET_ACTIVE) |
               pw_flag_if(gtk_window_get_resizable(window) &&
                              gtk_window_get_window_type(window) != GTK_WINDOW_POPUP,
                          PW_WIDGET_RESIZABLE);
    }
    return pw_flag_if(GTK_IS_MENU(widget) ||
                          (GTK_IS_POPOVER(widget) && gtk_popover_get_modal(GTK_POPOVER(widget))),
                      PW_WIDGET_MODAL);
}

static PwWidgetFlags flags_of(GtkWidget *widget, PwRole role)
{
    PwWidgetFlags flags = pw_widget_flags(widget, role) | check_flags(widget, role) | window_flags(widget);
    GtkWidget *inner = GTK_IS_COMBO_BOX(widget) ? gtk_container_get_focus_child(GTK_CONTAINER(widget)) : NULL;
    flags |= pw_flag_if(gtk_widget_has_focus(widget) ||
                            (inner && !gtk_combo_box_get_has_entry(GTK_COMBO_BOX(widget))),
                        PW_WIDGET_FOCUSED);
    GtkWidget *parent = gtk_widget_get_parent(widget);
    flags |= pw_flag_if(GTK_IS_MENU_SHELL(parent) &&
                            gtk_menu_shell_get_selected_item(GTK_MENU_SHELL(parent)) == widget,
                        PW_WIDGET_SELECTED);
    flags |= pw_flag_if(dismisses(widget), PW_WIDGET_DISMISSES);
    return flags;
}

static void describe_entry(PwTree *tree, GtkEntry *entry, PwWidget *out)
{
    out->flags |= pw_flag_if(gtk_editable_get_editable(GTK_EDITABLE(entry)), PW_WIDGET_EDITABLE);
    out->value = gtk_entry_get_text(entry);
    if (!gtk_entry_get_visibility(entry)) {
        pw_widget_hide_value(tree, gtk_entry_get_invisible_char(entry), out);
    }
    if (!out->label) {
        out->label = gtk_entry_get_placeholder_text(entry);
    }
}

/* An editor of the program's own, which only ATK can read. */
static void describe_editor(PwTree *tree, AtkObject *accessible, PwWidget *out)
{
    g_autoptr(AtkStateSet) states = atk_object_ref_state_set(accessible);
    out->flags |= pw_flag_if(atk_state_set_contains_state(states, ATK_STATE_EDITABLE), PW_WIDGET_EDITABLE) |
                  pw_flag_if(atk_state_set_contains_state(states, ATK_STATE_MULTI_LINE), PW_WIDGET_MULTILINE);
    int length = ATK_IS_TEXT(accessible) ? atk_text_get_character_count(ATK_TEXT(accessible)) : 0;
    if (length > 0) {
        out->value =
            pw_tree_keep(tree, atk_text_get_text(ATK_TEXT(accessible), 0, MIN(length, PW_STATE_MAX_TEXT)));
    }
}

static void describe_value(PwTree *tree, GtkWidget *widget, PwWidget *out)
{
    pw_widget_describe_value(tree, widget, out);
    if (GTK_IS_ENTRY(widget)) {
        describe_entry(tree, GTK_ENTRY(widget), out);
    } else if (out->role == PW_ROLE_ENTRY && !GTK_IS_TEXT_VIEW(widget)) {
        describe_editor(tree, gtk_widget_get_accessible(widget), out);
    }
}

/* GTK has the answers to these very questions from the last layout. They include the margins. */
static void describe_size(GtkWidget *widget, PwWidget *out)
{
    GtkAllocation given;
    gtk_widget_get_allocated_size(widget, &given, NULL);
    int width = 0;
    int height = 0;
    gtk_widget_get_preferred_width(widget, &width, NULL);
    if (gtk_widget_get_request_mode(widget) == GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH) {
        gtk_widget_get_preferred_height_for_width(widget, MAX(given.width, width), &height, NULL);
    } else {
        gtk_widget_get_preferred_height(widget, &height, NULL);
    }
    out->min_width = MAX(width - gtk_widget_get_margin_start(widget) - gtk_widget_get_margin_end(widget), 0);
    out->min_height =
        MAX(height - gtk_widget_get_margin_top(widget) - gtk_widget_get_margin_bottom(widget), 0);
}

void pw_widget_describe(PwTree *tree, GtkWidget *widget, PwNode *node)
{
    PwWidget *out = &node->widget;
    out->flags |= flags_of(widget, out->role);
    describe_size(widget, out);
    describe_texts(tree, widget, out);
    describe_value(tree, widget, out);
}
