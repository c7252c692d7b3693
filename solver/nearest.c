#include "solver/nearest.h"

#include "solver/explain.h"
#include "solver/matches.h"
#include "solver/search.h"

#include <string.h>

/* An explanation must not take longer than a verdict: each search for one has this many steps, and this
 * many more for each thing. A search that runs out finds a miss that may not be the nearest. */
#define BASE_WORK 100000
#define WORK_PER_THING 100

#define MAX_CLAUSES_TRIED 64
#define MAX_ALTERNATIVES_TRIED 8
#define MAX_BINDINGS_RANKED 2000

/* One more failed clause outweighs any distance, and one about what a thing is outweighs one about where. */
#define FARTHEST 1e7
#define WRONG_PLACE 2e9
#define WRONG_THING 3e9

/* The search for the nearest miss of one query. */
typedef struct {
    PwEval *eval;
    const PwQuery *query;
    const GArray *windows; /* int */
    GArray *kept;          /* PwClause: those that can hold together */
    PwScope best;
    double score; /* of `best`; INFINITY until there is one */
    guint ranked; /* how many more bindings to look at */
} Attempt;

void pw_miss_init(PwMiss *miss)
{
    *miss = (PwMiss){g_string_new(NULL), g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(int)),
                     g_array_new(FALSE, FALSE, sizeof(int))};
}

void pw_miss_clear(PwMiss *miss)
{
    g_string_free(miss->summary, TRUE);
    g_string_free(miss->detail, TRUE);
    g_array_unref(miss->culprits);
    g_array_unref(miss->others);
}

static void refill(PwEval *eval)
{
    eval->work = BASE_WORK + (gint64)WORK_PER_THING * eval->scene->things->len;
}

static gboolean fails(PwEval *eval, const PwClause *clause)
{
    return !clause->implied &&
           pw_truth_negated(pw_eval_truth(eval, clause->node), clause->negated) != PW_TRUE;
}

/* Keeps the current binding if it is the best so far. */
static void rank_binding(Attempt *attempt)
{
    double score = 0;
    for (guint i = 0; i < attempt->query->clauses->len && score < attempt->score; i++) {
        const PwClause *clause = &g_array_index(attempt->query->clauses, PwClause, i);
        if (fails(attempt->eval, clause)) {
            double distance = pw_explain_distance(attempt->eval, clause->node, clause->negated);
            score +=
                (clause->stage == PW_CLAUSE_FILTER ? WRONG_THING : WRONG_PLACE) + MIN(distance, FARTHEST);
        }
    }
    if (score < attempt->score && attempt->eval->work >= 0) {
        attempt->score = score;
        attempt->best = *attempt->eval->scope;
    }
}

static gboolean rank_found(PwSearch *search, G_GNUC_UNUSED PwTruth truth)
{
    Attempt *attempt = search->data;
    rank_binding(attempt);
    return --attempt->ranked > 0;
}

/* Ranks up to `count` bindings for which the kept clauses hold. Returns whether there is one. */
static gboolean try_kept(Attempt *attempt, guint count)
{
    const PwQuery *whole = attempt->query;
    g_autoptr(PwQuery) query = pw_query_new(whole->variables, attempt->kept, PW_QUERY_OBJECT, whole->slots);
    PwSearch search = {attempt->eval, query, PW_TRUE, rank_found, attempt};
    attempt->ranked = count;
    refill(attempt->eval);
    for (guint i = 0; i < attempt->windows->len; i++) {
        if (!pw_search_window(&search, g_array_index(attempt->windows, int, i))) {
            break;
        }
    }
    return attempt->ranked < count;
}

static gboolean can_replace(const Attempt *attempt, const PwVariable *variable, int thing)
{
    const PwScene *scene = attempt->eval->scene;
    gboolean any_window = g_array_index(attempt->windows, int, 0) == PW_ANY_WINDOW;
    for (guint i = 0; i < attempt->query->variables->len; i++) {
        const PwVariable *other = pw_query_variable(attempt->query, i);
        int bound = attempt->eval->scope->slots[other->slot].thing;
        if (other != variable &&
            (!pw_scene_are_apart(scene, thing, bound) ||
             (!any_window && pw_scene_thing(scene, thing)->window != pw_scene_thing(scene, bound)->window))) {
            return FALSE;
        }
    }
    return TRUE;
}

/* Tries each other thing for each variable in turn. */
static void improve(Attempt *attempt)
{
    PwEval *eval = attempt->eval;
    for (guint i = 0; i < attempt->query->variables->len; i++) {
        const PwVariable *variable = pw_query_variable(attempt->query, i);
        refill(eval);
        *eval->scope = attempt->best;
        const GArray *things = pw_things_of_type(eval, &variable->type);
        for (guint j = 0; j < things->len && eval->work >= 0; j++) {
            if (can_replace(attempt, variable, g_array_index(things, int, j))) {
                pw_eval_bind(eval, variable, g_array_index(things, int, j));
                rank_binding(attempt);
            }
        }
    }
}

/* Keeps as many clauses as can hold together. Those that say what a thing is come before those that say
 * where, so that the miss is the right thing in the wrong place. */
static void approach(Attempt *attempt)
{
    const GArray *clauses = attempt->query->clauses;
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(PwClause));
    attempt->kept = kept;
    attempt->score = INFINITY;
    if (!try_kept(attempt, 1)) {
        return;
    }
    guint count = MIN(clauses->len, MAX_CLAUSES_TRIED);
    for (guint i = 0; i < 2 * count; i++) {
        const PwClause *clause = &g_array_index(clauses, PwClause, i < count ? i : i - count);
        if (!clause->implied && (clause->stage == PW_CLAUSE_FILTER) == (i < count)) {
            g_array_append_vals(kept, clause, 1);
            g_array_set_size(kept, kept->len - !try_kept(attempt, 1));
        }
    }
    try_kept(attempt, MAX_BINDINGS_RANKED);
    if (isfinite(attempt->score)) {
        improve(attempt);
    }
}

static void explain_best(PwMiss *miss, const Attempt *attempt)
{
    PwEval *eval = attempt->eval;
    PwSlots blamed = 0;
    refill(eval);
    *eval->scope = attempt->best;
    g_string_append(miss->detail, "nearest miss:\n");
    gsize start = miss->detail->len;
    for (guint i = 0; i < attempt->query->clauses->len; i++) {
        const PwClause *clause = &g_array_index(attempt->query->clauses, PwClause, i);
        if (fails(eval, clause)) {
            pw_explain_clause(miss->detail, eval, clause->node, clause->negated);
            blamed |= clause->node->uses;
        }
    }
    const char *first = miss->detail->str + start;
    g_string_append_len(miss->summary, first, (gssize)strcspn(first, "\n"));
    pw_explain_variables(miss->detail, eval, attempt->query->variables);
    for (guint i = 0; i < attempt->query->variables->len; i++) {
        int slot = pw_query_variable(attempt->query, i)->slot;
        g_array_append_val(blamed & pw_slot(slot) ? miss->culprits : miss->others,
                           eval->scope->slots[slot].thing);
    }
}

/* Where there are not even things to bind. */
static void explain_lack(PwMiss *miss, PwEval *eval, const PwQuery *query)
{
    for (guint i = 0; i < query->variables->len; i++) {
        const PwVariable *variable = pw_query_variable(query, i);
        refill(eval);
        if (pw_things_of_type(eval, &variable->type)->len == 0 && eval->work >= 0) {
            g_string_append_printf(miss->summary, "there is no %s", variable->type.name);
            g_string_append_printf(miss->detail, "there is no %s for %s\n", variable->type.name,
                                   variable->name);
            if (variable->type.object) {
                g_string_append(miss->summary, ": ");
                pw_miss_of_object(miss, eval, variable->type.object);
            }
            return;
        }
    }
    g_string_append(miss->summary, "there are too few things to give each variable its own");
    g_string_append(miss->detail, "there are too few things to give each variable its own\n");
}

static void explain_nearest(PwMiss *miss, PwEval *eval, PwQuery *const *queries, guint count,
                            const GArray *windows)
{
    Attempt best = {.score = INFINITY};
    for (guint i = 0; i < MIN(count, MAX_ALTERNATIVES_TRIED); i++) {
        Attempt attempt = {.eval = eval, .query = queries[i], .windows = windows};
        approach(&attempt);
        best = attempt.score < best.score ? attempt : best;
    }
    if (best.query) {
        explain_best(miss, &best);
    } else {
        explain_lack(miss, eval, queries[0]);
    }
}

void pw_miss_of_object(PwMiss *miss, PwEval *eval, const PwDefinition *object)
{
    g_autoptr(GArray) windows = pw_windows_of(eval->scene);
    explain_nearest(miss, eval, (PwQuery *const *)object->alternatives->pdata, object->alternatives->len,
                    windows);
}

void pw_miss_of_binders(PwMiss *miss, PwEval *eval, const PwBinders *binders)
{
    g_autoptr(GArray) windows = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(windows, (int){PW_ANY_WINDOW});
    explain_nearest(miss, eval, &binders->witnesses, 1, windows);
}
