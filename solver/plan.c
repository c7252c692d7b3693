/* Which queries each quantifier and each object gets. */
#include "solver/query.h"

/* An object's `or`s are split into at most this many alternatives, and only while these stay this short. */
#define MAX_ALTERNATIVES 64
#define MAX_SPLIT_CLAUSES 256

static GArray *clauses_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(PwClause));
}

static void plan_quantifier(const PwNode *node)
{
    PwBinders *binders = node->binders;
    gboolean universal = node->op == PW_OP_FORALL;
    g_autoptr(GArray) witnesses = clauses_new();
    g_autoptr(GArray) subjects = clauses_new();
    const PwNode *claim = node->left;
    if (binders->where) {
        pw_clauses_add(subjects, binders->where, FALSE);
    }
    for (; universal && claim->op == PW_OP_IMPLIES; claim = claim->right) {
        pw_clauses_add(subjects, claim->left, FALSE);
    }
    /* Few things break a rule, so the negated claim rules out the most. */
    pw_clauses_add(witnesses, claim, universal);
    g_array_insert_vals(witnesses, universal ? witnesses->len : 0, subjects->data, subjects->len);
    binders->witnesses = pw_query_new(binders->variables, witnesses, PW_QUERY_ALL, 0);
    if (universal) {
        binders->subjects = pw_query_new(binders->variables, subjects, PW_QUERY_FIRST, 0);
    }
}

/* Whether `clause` is a choice between sides with different variables, or with relations to look up. */
static gboolean is_worth_splitting(const PwClause *clause)
{
    const PwNode *node = clause->node;
    gboolean choice =
        clause->negated ? node->op == PW_OP_AND : node->op == PW_OP_OR || node->op == PW_OP_IMPLIES;
    return choice && (node->uses & (node->uses - 1));
}

/* `clauses` with the choice at `place` replaced by one of its sides. */
static GArray *choose(GArray *clauses, guint place, gboolean right)
{
    PwClause choice = g_array_index(clauses, PwClause, place);
    GArray *chosen = clauses_new();
    g_array_append_vals(chosen, clauses->data, place);
    pw_clauses_add(chosen, right ? choice.node->right : choice.node->left,
                   choice.negated || (choice.node->op == PW_OP_IMPLIES && !right));
    g_array_append_vals(chosen, &g_array_index(clauses, PwClause, place + 1), clauses->len - place - 1);
    return chosen;
}

static void plan_object(PwDefinition *object)
{
    g_autoptr(GPtrArray) alternatives = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_ptr_array_add(alternatives, clauses_new());
    for (guint i = 0; i < object->conditions->len; i++) {
        pw_clauses_add(alternatives->pdata[0], object->conditions->pdata[i], FALSE);
    }
    for (guint i = 0; i < alternatives->len; i++) {
        GArray *clauses = alternatives->pdata[i];
        for (guint place = 0; place < clauses->len;) {
            if (alternatives->len == MAX_ALTERNATIVES || clauses->len > MAX_SPLIT_CLAUSES ||
                !is_worth_splitting(&g_array_index(clauses, PwClause, place))) {
                place++;
                continue;
            }
            g_ptr_array_add(alternatives, choose(clauses, place, TRUE));
            alternatives->pdata[i] = choose(clauses, place, FALSE);
            g_array_unref(clauses);
            clauses = alternatives->pdata[i];
        }
        g_ptr_array_add(object->alternatives,
                        pw_query_new(object->variables, clauses, PW_QUERY_OBJECT, object->required));
    }
}

void pw_plan(PwSpecs *specs)
{
    for (guint i = 0; i < specs->nodes->len; i++) {
        const PwNode *node = specs->nodes->pdata[i];
        if (node->binders) {
            plan_quantifier(node);
        }
    }
    for (guint i = 0; i < specs->definitions->len; i++) {
        PwDefinition *definition = specs->definitions->pdata[i];
        if (definition->spec.kind == PW_SPEC_OBJECT) {
            plan_object(definition);
        }
    }
}
