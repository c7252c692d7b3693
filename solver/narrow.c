#include "solver/narrow.h"

#define MIN_VARIABLES 3
#define MAX_ROUNDS 6

/* The question whether the bound candidate of `from` has a partner among those of `to`. */
typedef struct {
    PwDomains *domains;
    PwEval *eval;
    PwTruth floor;
    guint from, to;
} Arc;

static PwSlots slot_of(const Arc *arc, guint variable)
{
    return pw_slot(pw_query_variable(arc->domains->query, variable)->slot);
}

static gboolean is_no_partner(int place, gpointer data)
{
    const Arc *arc = data;
    const PwQuery *query = arc->domains->query;
    PwEval *eval = arc->eval;
    int thing = g_array_index((GArray *)arc->domains->candidates->pdata[arc->to], PwCandidate, place).thing;
    if (!pw_scene_are_apart(eval->scene, thing,
                            eval->scope->slots[pw_query_variable(query, arc->from)->slot].thing)) {
        return TRUE;
    }
    pw_eval_bind(eval, pw_query_variable(query, arc->to), thing);
    PwSlots pair = slot_of(arc, arc->from) | slot_of(arc, arc->to);
    for (guint i = 0; i < query->clauses->len; i++) {
        const PwClause *clause = &g_array_index(query->clauses, PwClause, i);
        if (clause->node->uses == pair &&
            pw_truth_negated(pw_eval_truth(eval, clause->node), clause->negated) < arc->floor) {
            return pw_eval_spend(eval, 1 + i / 8);
        }
    }
    return FALSE;
}

/* Returns whether any candidate was dropped. */
static gboolean revise(Arc *arc)
{
    const GArray *candidates = arc->domains->candidates->pdata[arc->from];
    g_autoptr(GArray) kept = g_array_sized_new(FALSE, FALSE, sizeof(PwCandidate), candidates->len);
    for (guint i = 0; i < candidates->len && pw_eval_spend(arc->eval, 1); i++) {
        const PwCandidate *candidate = &g_array_index(candidates, PwCandidate, i);
        pw_eval_bind(arc->eval, pw_query_variable(arc->domains->query, arc->from), candidate->thing);
        if (!pw_domains_visit(arc->domains, arc->eval, arc->to, slot_of(arc, arc->from), arc->floor,
                              is_no_partner, arc)) {
            g_array_append_vals(kept, candidate, 1);
        }
    }
    if (kept->len == candidates->len) {
        return FALSE;
    }
    pw_domains_replace(arc->domains, arc->from, g_steal_pointer(&kept));
    return TRUE;
}

/* For each variable, those in whose candidates an index finds its partners, a bit for each place. */
static void find_arcs(const PwQuery *query, guint64 *arcs)
{
    for (guint i = 0; i < query->accesses->len; i++) {
        const PwAccess *access = &g_array_index(query->accesses, PwAccess, i);
        guint to = g_array_index(query->keys, PwKey, access->key).variable;
        PwSlots pair = access->probe->uses | pw_slot(pw_query_variable(query, to)->slot);
        for (guint from = 0; from < query->variables->len && !(pair & query->optional); from++) {
            if (access->probe->uses == pw_slot(pw_query_variable(query, from)->slot)) {
                arcs[from] |= pw_slot((int)to);
            }
        }
    }
}

/* Whether more variables of one built-in type must be bound than there are things for them. */
static gboolean is_overbooked(const PwDomains *domains, PwEval *eval)
{
    guint wanted[PW_TYPE_COUNT] = {0};
    for (guint i = 0; i < domains->query->variables->len; i++) {
        const PwVariable *variable = pw_query_variable(domains->query, i);
        if (!variable->type.object && !(domains->query->optional & pw_slot(variable->slot)) &&
            ++wanted[variable->type.number] > pw_scene_members(eval->scene, &variable->type)->len) {
            return TRUE;
        }
    }
    return FALSE;
}

void pw_narrow(PwDomains *domains, PwEval *eval, PwTruth floor)
{
    guint count = domains->query->variables->len;
    if (count < MIN_VARIABLES) {
        return;
    }
    domains->hopeless = is_overbooked(domains, eval);
    guint64 arcs[PW_SPEC_MAX_VARIABLES] = {0};
    find_arcs(domains->query, arcs);
    guint64 changed = G_MAXUINT64;
    for (int round = 0; round < MAX_ROUNDS && changed; round++) {
        guint64 due = changed;
        changed = 0;
        for (guint pair = 0; pair < count * count && !domains->hopeless; pair++) {
            Arc arc = {domains, eval, floor, pair / count, pair % count};
            if ((arcs[arc.from] & due & pw_slot((int)arc.to)) && revise(&arc)) {
                changed |= pw_slot((int)arc.from);
            }
        }
    }
}
