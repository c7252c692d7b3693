#include "solver/search.h"

#include "solver/narrow.h"

/* One level of the search. */
typedef struct {
    PwSearch *search;
    PwDomains *domains;
    guint depth;
    PwSlots bound; /* before this level, outer variables included */
    PwTruth truth; /* of the clauses tested before this level */
} Level;

static gboolean descend(const Level *level);

/* The share of a variable's candidates that is likely to be left once `bound` are bound. */
static double selectivity(const PwQuery *query, guint variable, PwSlots bound)
{
    double share = 1;
    for (guint i = 0; i < query->accesses->len; i++) {
        const PwAccess *access = &g_array_index(query->accesses, PwAccess, i);
        if (g_array_index(query->keys, PwKey, access->key).variable == variable &&
            !(access->probe->uses & ~bound)) {
            share *= pw_access_is_tight(access) ? 0.0001 : 0.5;
        }
    }
    return share;
}

static void choose_order(PwDomains *domains)
{
    const PwQuery *query = domains->query;
    PwSlots bound = ~query->slots;
    for (guint depth = 0; depth < query->variables->len; depth++) {
        double fewest = INFINITY;
        for (guint i = 0; i < query->variables->len; i++) {
            if (bound & pw_slot(pw_query_variable(query, i)->slot)) {
                continue;
            }
            double expected = ((GArray *)domains->candidates->pdata[i])->len * selectivity(query, i, bound);
            if (expected < fewest) {
                fewest = expected;
                domains->order[depth] = (guint8)i;
            }
        }
        bound |= pw_slot(pw_query_variable(query, domains->order[depth])->slot);
    }
}

/* `truth` and the clauses of `stage` that become testable when `fresh` join the `bound` variables. */
static PwTruth test_clauses(const PwSearch *search, PwClauseStage stage, PwSlots bound, PwSlots fresh,
                            PwTruth truth)
{
    const GArray *clauses = search->query->clauses;
    search->eval->work -= clauses->len / 8;
    for (guint i = 0; i < clauses->len && truth >= search->floor; i++) {
        const PwClause *clause = &g_array_index(clauses, PwClause, i);
        PwSlots uses = clause->node->uses;
        if (clause->stage == stage && !(uses & ~(bound | fresh)) && (!fresh || (uses & fresh))) {
            truth = pw_truth_and(
                truth, pw_truth_negated(pw_eval_truth(search->eval, clause->node), clause->negated));
        }
    }
    return truth;
}

static gboolean try_thing(const Level *level, int thing, PwTruth filtered)
{
    const PwSearch *search = level->search;
    PwEval *eval = search->eval;
    if (!pw_eval_spend(eval, 1 + level->depth / 4)) {
        return FALSE;
    }
    for (guint depth = 0; depth < level->depth; depth++) {
        const PwVariable *earlier = pw_query_variable(search->query, level->domains->order[depth]);
        if (!pw_scene_are_apart(eval->scene, thing, eval->scope->slots[earlier->slot].thing)) {
            return TRUE;
        }
    }
    const PwVariable *variable = pw_query_variable(search->query, level->domains->order[level->depth]);
    PwSlots slot = pw_slot(variable->slot);
    pw_eval_bind(eval, variable, thing);
    if (thing == PW_NO_THING) {
        filtered = test_clauses(search, PW_CLAUSE_FILTER, 0, slot, PW_TRUE);
    }
    Level next = {
        level->search, level->domains, level->depth + 1, level->bound | slot,
        test_clauses(search, PW_CLAUSE_JOIN, level->bound, slot, pw_truth_and(level->truth, filtered))};
    return descend(&next);
}

static gboolean try_candidate(int place, gpointer data)
{
    const Level *level = data;
    const GArray *candidates = level->domains->candidates->pdata[level->domains->order[level->depth]];
    const PwCandidate *candidate = &g_array_index(candidates, PwCandidate, place);
    return try_thing(level, candidate->thing, candidate->truth);
}

static gboolean descend(const Level *level)
{
    PwSearch *search = level->search;
    if (level->truth < search->floor) {
        return TRUE;
    }
    if (level->depth == search->query->variables->len) {
        PwTruth truth = test_clauses(search, PW_CLAUSE_LAST, level->bound, 0, level->truth);
        return truth < search->floor || (search->eval->work >= 0 && search->found(search, truth));
    }
    guint variable = level->domains->order[level->depth];
    if ((search->query->optional & pw_slot(pw_query_variable(search->query, variable)->slot)) &&
        !try_thing(level, PW_NO_THING, PW_TRUE)) {
        return FALSE;
    }
    return pw_domains_visit(level->domains, search->eval, variable, level->bound, search->floor,
                            try_candidate, (gpointer)level);
}

static PwDomains *prepare(const PwSearch *search, int window, PwTruth floor)
{
    PwDomains *domains = pw_domains_new(search->eval, search->query, window, floor);
    if (!domains->hopeless) {
        pw_narrow(domains, search->eval, floor);
    }
    if (!domains->hopeless) {
        choose_order(domains);
    }
    return domains;
}

/* The start of a search, where the clauses that have none of the query's variables are tested. */
static Level first_level(PwSearch *search)
{
    PwSlots outer = ~search->query->slots;
    return (Level){search, NULL, 0, outer, test_clauses(search, PW_CLAUSE_JOIN, outer, 0, PW_TRUE)};
}

void pw_search(PwSearch *search)
{
    Level level = first_level(search);
    if (level.truth < search->floor || !pw_eval_spend(search->eval, 2)) {
        return;
    }
    GHashTable *kept = search->eval->scene->domains;
    level.domains = g_hash_table_lookup(kept, search->query);
    if (!level.domains) {
        level.domains = prepare(search, PW_ANY_WINDOW, PW_UNKNOWN);
        g_hash_table_insert(kept, (gpointer)search->query, level.domains);
    }
    if (!level.domains->hopeless) {
        descend(&level);
    }
    /* Candidates or indexes that were made after the work ran out are incomplete. */
    if (search->eval->work < 0) {
        g_hash_table_remove(kept, search->query);
    }
}

gboolean pw_search_window(PwSearch *search, int window)
{
    Level level = first_level(search);
    if (level.truth < search->floor) {
        return TRUE;
    }
    g_autoptr(PwDomains) domains = prepare(search, window, search->floor);
    level.domains = domains;
    return (domains->hopeless || descend(&level)) && search->eval->work >= 0;
}
