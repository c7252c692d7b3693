#include "solver/query.h"

/* Operands of a nested positional expression that implied clauses are made for, on each side. */
#define MAX_LEAVES 6

/* With more variables than this, it pays to run even a costly clause over all candidates first. */
#define FEW_VARIABLES 2

static gboolean has_clause(const GArray *clauses, const PwNode *node)
{
    for (guint i = clauses->len; i-- > 0;) {
        if (g_array_index(clauses, PwClause, i).node == node) {
            return TRUE;
        }
    }
    return FALSE;
}

void pw_clauses_add(GArray *clauses, const PwNode *node, gboolean negated)
{
    if (node->op == PW_OP_NOT) {
        pw_clauses_add(clauses, node->left, !negated);
    } else if (negated ? node->op == PW_OP_OR || node->op == PW_OP_IMPLIES : node->op == PW_OP_AND) {
        pw_clauses_add(clauses, node->left, node->op == PW_OP_OR);
        pw_clauses_add(clauses, node->right, negated);
    } else if (!pw_op_is_positional(node->op) || negated) {
        g_array_append_val(clauses, ((PwClause){.node = node, .negated = negated}));
    } else if (!has_clause(clauses, node)) {
        const PwNode *operands[] = {node->left, node->right};
        for (guint i = 0; i < G_N_ELEMENTS(operands); i++) {
            if (pw_op_is_positional(operands[i]->op)) {
                pw_clauses_add(clauses, operands[i], FALSE);
            }
        }
        g_array_append_val(clauses, ((PwClause){.node = node}));
    }
}

static gboolean is_enclosure(PwOp op)
{
    return op == PW_OP_CONTAINS || op == PW_OP_ENCLOSES;
}

/* The operands whose boxes make up that of `node`, where `node` holds. */
static void collect_leaves(PwNode *node, GPtrArray *leaves)
{
    if (!pw_op_is_positional(node->op)) {
        g_ptr_array_add(leaves, node);
        return;
    }
    collect_leaves(node->left, leaves);
    if (!is_enclosure(node->op)) {
        collect_leaves(node->right, leaves);
    }
}

/* `(a contains b) leftto (c above d)` needs `a leftto c` and `a leftto d`, which an index can answer. */
static void add_implied(PwQuery *query, const PwNode *node)
{
    g_autoptr(GPtrArray) lefts = g_ptr_array_new();
    g_autoptr(GPtrArray) rights = g_ptr_array_new();
    collect_leaves(node->left, lefts);
    collect_leaves(node->right, rights);
    if (node->op > PW_OP_BELOW && (lefts->len > 1 || (rights->len > 1 && !is_enclosure(node->op)))) {
        return;
    }
    for (guint i = 0; i < MIN(lefts->len, MAX_LEAVES); i++) {
        for (guint j = 0; j < MIN(rights->len, MAX_LEAVES); j++) {
            PwNode *made = g_memdup2(node, sizeof *node);
            made->left = lefts->pdata[lefts->len - 1 - i];
            made->right = rights->pdata[j];
            made->uses = made->left->uses | made->right->uses;
            g_ptr_array_add(query->made, made);
            g_array_append_val(query->clauses, ((PwClause){.node = made, .implied = TRUE}));
        }
    }
}

static gboolean is_same_key(const PwNode *a, const PwNode *b)
{
    if (a->op == PW_OP_PROPERTY && b->op == PW_OP_PROPERTY) {
        return a->property == b->property && a->field == b->field && a->number == b->number &&
               is_same_key(a->left, b->left);
    }
    return a == b || (a->op == PW_OP_VARIABLE && a->variable == b->variable);
}

static guint add_key(PwQuery *query, PwKey key)
{
    for (guint i = 0; i < query->keys->len; i++) {
        const PwKey *other = &g_array_index(query->keys, PwKey, i);
        if (other->kind == key.kind && is_same_key(other->node, key.node)) {
            return i;
        }
    }
    g_array_append_val(query->keys, key);
    return query->keys->len - 1;
}

/* The operator of a clause with its negation worked in, or PW_OP_INVALID if no index can serve it. */
static PwOp indexable_op(const PwClause *clause)
{
    static const PwOp opposites[] = {PW_OP_NE, PW_OP_EQ, PW_OP_GE, PW_OP_GT, PW_OP_LE, PW_OP_LT};
    PwOp op = clause->node->op;
    if (pw_op_is_comparison(op)) {
        PwKind kind = clause->node->left->kind;
        op = clause->negated ? opposites[op - PW_OP_EQ] : op;
        return op == PW_OP_NE || kind == PW_KIND_TRUTH || kind == PW_KIND_BOX ? PW_OP_INVALID : op;
    }
    gboolean by_edges = op >= PW_OP_LEFTTO && op <= PW_OP_BOTTOMALIGNED;
    return !clause->negated && (by_edges || op == PW_OP_PARTOF) ? op : PW_OP_INVALID;
}

static void add_access(PwQuery *query, const PwClause *clause, gboolean swapped)
{
    PwOp op = indexable_op(clause);
    if (op == PW_OP_INVALID) {
        return;
    }
    const PwNode *key = swapped ? clause->node->right : clause->node->left;
    const PwNode *probe = swapped ? clause->node->left : clause->node->right;
    if ((key->uses & probe->uses) || pw_op_is_positional(key->op) ||
        (op == PW_OP_PARTOF && (swapped || !(probe->type.classes & PW_CLASS_ANY_WIDGET)))) {
        return;
    }
    PwKeyKind kind = op == PW_OP_PARTOF ? PW_KEY_OWNER : PW_KEY_VALUE;
    kind = pw_op_is_positional(op) ? PW_KEY_BOX : kind;
    for (guint i = 0; i < query->variables->len; i++) {
        if (key->uses == pw_slot(pw_query_variable(query, i)->slot)) {
            PwAccess access = {add_key(query, (PwKey){i, key, kind}), probe, op, swapped,
                               clause->node->number};
            g_array_append_val(query->accesses, access);
        }
    }
}

static guint cost(const PwClause *clause)
{
    return clause->node->traits & (PW_TRAIT_SLOW | PW_TRAIT_SEARCH);
}

static int compare_costs(gconstpointer a, gconstpointer b)
{
    return (int)cost(a) - (int)cost(b);
}

static PwClauseStage choose_stage(const PwQuery *query, const PwClause *clause, PwQueryUse use)
{
    PwSlots uses = clause->node->uses;
    gboolean alone = (uses & query->slots) && !(uses & (uses - 1));
    if (!(uses & query->slots) || (use == PW_QUERY_FIRST && query->variables->len == 1)) {
        return PW_CLAUSE_JOIN;
    }
    if ((cost(clause) & PW_TRAIT_SEARCH) && query->variables->len == FEW_VARIABLES) {
        return PW_CLAUSE_LAST;
    }
    return alone ? PW_CLAUSE_FILTER : PW_CLAUSE_JOIN;
}

static void choose_variables(PwQuery *query, const GPtrArray *variables, PwQueryUse use, PwSlots required)
{
    PwSlots mentioned = required;
    for (guint i = 0; i < query->clauses->len; i++) {
        const PwClause *clause = &g_array_index(query->clauses, PwClause, i);
        mentioned |= clause->node->uses;
        required |= clause->node->needs[clause->negated];
    }
    for (guint i = 0; i < variables->len; i++) {
        PwSlots slot = pw_slot(((PwVariable *)variables->pdata[i])->slot);
        if (use != PW_QUERY_OBJECT || (mentioned & slot)) {
            g_ptr_array_add(query->variables, variables->pdata[i]);
            query->slots |= slot;
        }
    }
    query->optional = use == PW_QUERY_OBJECT ? query->slots & ~required : 0;
}

PwQuery *pw_query_new(const GPtrArray *variables, const GArray *clauses, PwQueryUse use, PwSlots required)
{
    PwQuery *query = g_new0(PwQuery, 1);
    query->variables = g_ptr_array_new();
    query->clauses = g_array_new(FALSE, FALSE, sizeof(PwClause));
    query->keys = g_array_new(FALSE, FALSE, sizeof(PwKey));
    query->accesses = g_array_new(FALSE, FALSE, sizeof(PwAccess));
    query->made = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < clauses->len; i++) {
        if (!(g_array_index(clauses, PwClause, i).node->traits & PW_TRAIT_FUTURE)) {
            g_array_append_val(query->clauses, g_array_index(clauses, PwClause, i));
        }
    }
    choose_variables(query, variables, use, required);

    /* An implied clause can be false where its source is only unknown, so it serves objects alone. */
    for (guint i = 0, given = query->clauses->len; use == PW_QUERY_OBJECT && i < given; i++) {
        PwClause clause = g_array_index(query->clauses, PwClause, i);
        if (!clause.negated && pw_op_is_positional(clause.node->op) &&
            (pw_op_is_positional(clause.node->left->op) || pw_op_is_positional(clause.node->right->op))) {
            add_implied(query, clause.node);
        }
    }
    g_array_sort(query->clauses, compare_costs);
    for (guint i = 0; i < query->clauses->len; i++) {
        PwClause *clause = &g_array_index(query->clauses, PwClause, i);
        clause->stage = choose_stage(query, clause, use);
        if (clause->stage == PW_CLAUSE_JOIN && (clause->node->uses & (clause->node->uses - 1))) {
            add_access(query, clause, FALSE);
            add_access(query, clause, TRUE);
        }
    }
    return query;
}

void pw_query_free(PwQuery *query)
{
    if (query) {
        g_ptr_array_unref(query->variables);
        g_array_unref(query->clauses);
        g_array_unref(query->keys);
        g_array_unref(query->accesses);
        g_ptr_array_unref(query->made);
        g_free(query);
    }
}
