#include "solver/explain.h"

#include "base/printable.h"
#include "base/spelling.h"
#include "solver/properties.h"

#include <string.h>

/* The distance of a clause that fails in a way that has no measure. */
#define FAR 1e6

/* Of a clause with many parts, no more is said after this many bytes. */
#define LONGEST_EXPLANATION 8000

#define MAX_VALUES_SHOWN 6
#define MAX_CHOICES_SHOWN 3

static void append_quoted(GString *out, const char *text)
{
    g_autofree char *line = pw_printable_line(text);
    g_string_append_printf(out, "\"%s\"", line);
}

static void append_number(GString *out, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out, g_ascii_formatd(digits, sizeof digits, "%.10g", round(number * 100) / 100 + 0.0));
}

static void append_box(GString *out, PwEdges edges)
{
    PwBox box = pw_edges_box(edges);
    const char *const before[] = {"", "x", " at ", ","};
    double numbers[] = {box.width, box.height, box.x, box.y};
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++) {
        g_string_append(out, before[i]);
        append_number(out, numbers[i]);
    }
}

static const char *caption_of(const PwWidget *widget)
{
    const char *stand_in = *widget->label ? widget->label : widget->tooltip;
    /* A combo box is named after its choice. */
    return *widget->name && !(widget->role == PW_ROLE_COMBOBOX && *widget->label) ? widget->name : stand_in;
}

/* A widget that has nothing to be called by is told by the nearest caption around it. */
static void explain_widget(GString *out, const PwState *state, const PwWidget *widget)
{
    const PwWidget *called = widget;
    while (!*caption_of(called) && !*widget->id && called->parent != PW_NO_WIDGET) {
        called = pw_state_widget(state, called->parent);
    }
    const char *caption = caption_of(called);
    g_string_append(out, pw_role_name(widget->role));
    if (*caption || *called->id) {
        if (called != widget) {
            g_string_append_printf(out, " in %s", pw_role_name(called->role));
        }
        g_string_append(out, *caption ? " " : " id ");
        append_quoted(out, *caption ? caption : called->id);
    }
}

void pw_explain_thing(GString *out, const PwScene *scene, int thing)
{
    const PwThing *it = pw_scene_thing(scene, thing);
    const PwWidget *owner = it->owner == PW_NO_WIDGET ? NULL : pw_state_widget(scene->state, it->owner);
    const char *text = it->shape && it->shape->kind == PW_SHAPE_TEXT ? it->shape->text.full : NULL;
    if (it->match) {
        g_string_append(out, it->match->object->spec.name);
        for (guint i = 0; i < it->match->n_parts; i++) {
            g_string_append(out, i ? ", " : " (");
            pw_explain_thing(out, scene, it->match->parts[i]);
        }
        g_string_append(out, it->match->n_parts ? ")" : "");
        return;
    }
    if (it->shape && !(text && *text && owner && strcmp(text, owner->name) == 0)) {
        g_string_append(out, pw_shape_kind_name(it->shape->kind));
        if (text) {
            g_string_append_c(out, ' ');
            append_quoted(out, text);
        }
        g_string_append(out, owner ? " in " : "");
    }
    if (owner) {
        explain_widget(out, scene->state, owner);
    }
}

void pw_explain_variables(GString *out, PwEval *eval, const GPtrArray *variables)
{
    for (guint i = 0; i < variables->len; i++) {
        const PwVariable *variable = variables->pdata[i];
        int thing = pw_eval_resolve(eval, &eval->scope->slots[variable->slot]);
        if (thing == PW_NO_THING) {
            continue;
        }
        const PwThing *it = pw_scene_thing(eval->scene, thing);
        g_string_append_printf(out, "%s is ", variable->name);
        pw_explain_thing(out, eval->scene, thing);
        if (pw_edges_known(&it->box)) {
            g_string_append(out, ", ");
            append_box(out, it->box);
        }
        if (it->window != PW_NO_WIDGET && it->window != thing) {
            g_string_append(out, ", in ");
            pw_explain_thing(out, eval->scene, it->window);
        }
        g_string_append_c(out, '\n');
    }
}

static void append_value(GString *out, PwEval *eval, const PwNode *node, PwKind kind)
{
    PwValue value = kind == PW_KIND_BOX ? (PwValue){.box = pw_eval_box(eval, node)} : pw_eval(eval, node);
    if (!pw_value_is_known(value, kind)) {
        g_string_append(out, "unknown");
    } else if (kind == PW_KIND_NUMBER) {
        append_number(out, value.number);
    } else if (kind == PW_KIND_STRING) {
        append_quoted(out, value.string);
    } else if (kind == PW_KIND_THING) {
        pw_explain_thing(out, eval->scene, value.thing);
    } else if (kind == PW_KIND_BOX) {
        append_box(out, value.box);
    } else {
        g_string_append(out, value.truth == PW_TRUE ? "true" : "false");
    }
}

/* Says what `node` is, and then the values that it is computed from. */
static void append_actual(GString *out, PwEval *eval, const PwNode *node, PwKind kind, guint *shown)
{
    if (node->op == PW_OP_NUMBER || node->op == PW_OP_STRING || node->op == PW_OP_BOOLEAN ||
        *shown == MAX_VALUES_SHOWN) {
        return;
    }
    g_autofree char *text = pw_span_text(node->span);
    g_string_append_printf(out, "%s%s is ", (*shown)++ ? "; " : ", but ", text);
    append_value(out, eval, node, kind);
    if (kind == PW_KIND_NUMBER && node->op != PW_OP_PROPERTY && !node->binders) {
        append_actual(out, eval, node->left, node->left->kind, shown);
        if (node->right) {
            append_actual(out, eval, node->right, node->right->kind, shown);
        }
    }
}

/* Whether `node` is a sum of coordinates and sizes. */
static gboolean is_in_pixels(const PwNode *node)
{
    if (!node) {
        return FALSE;
    }
    if (node->op == PW_OP_PROPERTY) {
        return node->property ? pw_property_is_length(node->property) : is_in_pixels(node->field->value);
    }
    return node->kind == PW_KIND_NUMBER && !node->binders && node->op != PW_OP_DIVIDE &&
           (is_in_pixels(node->left) || is_in_pixels(node->right));
}

static double atom_distance(PwEval *eval, const PwNode *node, gboolean negated)
{
    double distance = NAN;
    if (pw_op_is_positional(node->op)) {
        PwEdges a = pw_eval_box(eval, node->left);
        PwEdges b = pw_eval_box(eval, node->right);
        if (pw_edges_known(&a) && pw_edges_known(&b)) {
            distance = pw_edges_miss(node->op, &a, &b, node->number, negated);
        }
    } else if (pw_op_is_comparison(node->op) && node->left->kind == PW_KIND_NUMBER) {
        distance = fabs(pw_eval(eval, node->left).number - pw_eval(eval, node->right).number);
        /* Where reaching the limit is not enough, it takes a pixel more. */
        distance += (node->op == PW_OP_LT || node->op == PW_OP_GT || node->op == PW_OP_NE) != negated &&
                    !(node->op == PW_OP_EQ && !negated);
    } else if (node->op == (negated ? PW_OP_NE : PW_OP_EQ) && node->left->kind == PW_KIND_STRING) {
        const char *a = pw_eval(eval, node->left).string;
        const char *b = pw_eval(eval, node->right).string;
        pw_eval_spend(eval, 100);
        distance = a && b ? 0.5 + pw_spelling_distance(a, b) : NAN;
    }
    return isnan(distance) ? FAR : distance;
}

double pw_explain_distance(PwEval *eval, const PwNode *node, gboolean negated)
{
    if (pw_truth_negated(pw_eval_truth(eval, node), negated) == PW_TRUE) {
        return 0;
    }
    if (node->op == PW_OP_NOT) {
        return pw_explain_distance(eval, node->left, !negated);
    }
    if (node->op != PW_OP_AND && node->op != PW_OP_OR && node->op != PW_OP_IMPLIES) {
        return atom_distance(eval, node, negated);
    }
    double a = pw_explain_distance(eval, node->left, negated != (node->op == PW_OP_IMPLIES));
    double b = pw_explain_distance(eval, node->right, negated);
    return (node->op == PW_OP_AND) != negated ? a + b : MIN(a, b);
}

static void explain_atom(GString *out, PwEval *eval, const PwNode *node, gboolean negated)
{
    g_autofree char *text = pw_span_text(node->span);
    g_string_append_printf(out, negated ? "expected not (%s)" : "expected %s", text);
    gboolean placed = pw_op_is_positional(node->op);
    guint shown = 0;
    if (node->right && node->op != PW_OP_XOR) {
        append_actual(out, eval, node->left, placed ? PW_KIND_BOX : node->left->kind, &shown);
        append_actual(out, eval, node->right, placed ? PW_KIND_BOX : node->right->kind, &shown);
    }
    if (placed ||
        (pw_op_is_comparison(node->op) && (is_in_pixels(node->left) || is_in_pixels(node->right)))) {
        double distance = atom_distance(eval, node, negated);
        if (distance > 0 && distance < FAR) {
            g_string_append(out, " (");
            append_number(out, distance);
            g_string_append(out, " px off)");
        }
    }
    g_string_append_c(out, '\n');
}

void pw_explain_clause(GString *out, PwEval *eval, const PwNode *node, gboolean negated)
{
    if (out->len > LONGEST_EXPLANATION || eval->work < 0 ||
        pw_truth_negated(pw_eval_truth(eval, node), negated) == PW_TRUE) {
        return;
    }
    const PwNode *first = node;
    guint others = 0;
    for (; !negated && first->op == PW_OP_OR; first = first->left) {
        others++;
    }
    if (others >= MAX_CHOICES_SHOWN) {
        /* A long row of `or`s is a claim and its exceptions. */
        pw_explain_clause(out, eval, first, FALSE);
        g_string_append_printf(out, "or one of %u other alternatives, but none holds\n", others);
    } else if (node->op == PW_OP_NOT) {
        pw_explain_clause(out, eval, node->left, !negated);
    } else if (node->op == PW_OP_AND || node->op == PW_OP_OR || node->op == PW_OP_IMPLIES) {
        gboolean choice = (node->op == PW_OP_AND) == negated;
        pw_explain_clause(out, eval, node->left, negated != (node->op == PW_OP_IMPLIES));
        g_string_append(out, choice && out->len <= LONGEST_EXPLANATION ? "or " : "");
        pw_explain_clause(out, eval, node->right, negated);
    } else {
        explain_atom(out, eval, node, negated);
    }
}
