/* The solver against the reference, on seeded random pairs of spec and states.
 * usage: test_solver_agreement [PAIRS [FIRST_SEED]] */
#include "capture/state/json.h"
#include "generate.h"
#include "reference.h"
#include "solver/matches.h"

#include <string.h>

#define QUICK_PAIRS 1200

static guint64 wanted = QUICK_PAIRS;
static guint64 first_seed = 1;

typedef struct {
    guint64 reached[PW_OP_INVALID];
    guint64 verdicts[3];
    guint64 matches;
} Tally;

typedef struct {
    guint32 seed;
    const char *text;
    PwState *state;
    guint position;
    GArray *steps; /* guint: the positions of the states that are no samples */
    PwSolver *solver;
    Reference *reference;
    Tally *tally;
} Pair;

static void require(const Pair *pair, gboolean agreed, const char *what)
{
    if (!agreed && !reference_gave_up(pair->reference)) {
        g_error("seed %u, state %u: they differ on %s\n%s\n%s", pair->seed, pair->position, what, pair->text,
                pw_state_to_json(pair->state));
    }
}

static gboolean are_same_match(const PwThing *a, const PwThing *b)
{
    gboolean same = a->match->n_parts == b->match->n_parts &&
                    memcmp(a->match->parts, b->match->parts, a->match->n_parts * sizeof(int)) == 0;
    for (int side = 0; side < PW_SIDES; side++) {
        same &= a->box.at[side] == b->box.at[side] || (isnan(a->box.at[side]) && isnan(b->box.at[side]));
    }
    return same;
}

static void compare_object(const Pair *pair, const PwDefinition *object, const PwJudgement *judgement)
{
    PwScene *plain = NULL;
    const GArray *expected = reference_matches(pair->reference, object, pair->position, &plain);
    require(pair, (judgement->verdict == PW_VERDICT_HOLDS) == (expected->len > 0), object->spec.name);
    if ((object->traits & PW_TRAIT_TIME) || reference_gave_up(pair->reference)) {
        return;
    }
    g_autoptr(GPtrArray) history = g_ptr_array_new_with_free_func((GDestroyNotify)pw_scene_unref);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
    g_ptr_array_add(history, pw_scene_new(pair->state));
    PwScope scope = {0};
    PwEval eval = {history, history->pdata[0], &scope, strings, PW_SPEC_MAX_WORK, NULL};
    pw_scene_prepare(eval.scene);
    const GArray *actual = pw_matches_of(&eval, object);
    require(pair, actual->len == expected->len, "the number of matches");
    for (guint i = 0; i < actual->len; i++) {
        require(pair,
                are_same_match(pw_scene_thing(eval.scene, g_array_index(actual, int, i)),
                               pw_scene_thing(plain, g_array_index(expected, int, i))),
                "a match");
    }
    pair->tally->matches += actual->len;
}

/* Returns FALSE once a rule that waits has failed, since it is reported only then. */
static gboolean compare_rule(const Pair *pair, const PwDefinition *rule, const PwJudgement *judgement)
{
    static const PwTruth truths[] = {
        [PW_VERDICT_HOLDS] = PW_TRUE, [PW_VERDICT_FAILS] = PW_FALSE, [PW_VERDICT_UNKNOWN] = PW_UNKNOWN};
    PwTruth actual = truths[judgement->verdict];
    gboolean is_due = g_array_index(pair->steps, guint, pair->steps->len - 1) == pair->position ||
                      !(rule->traits & PW_TRAIT_TIME);
    PwTruth now = is_due ? reference_rule(pair->reference, rule, pair->position) : PW_TRUE;
    PwTruth so_far = now;
    for (guint i = 0; (rule->traits & PW_TRAIT_FUTURE) && i < pair->steps->len; i++) {
        so_far =
            pw_truth_and(so_far, reference_rule(pair->reference, rule, g_array_index(pair->steps, guint, i)));
    }
    /* An earlier state's unknown is counted once, and not again in each later state. */
    require(pair, so_far == PW_UNKNOWN ? actual >= PW_UNKNOWN && actual <= now : actual == so_far,
            "the rule");
    pair->tally->verdicts[judgement->verdict]++;
    return actual != PW_FALSE || !(rule->traits & PW_TRAIT_FUTURE);
}

static gboolean compare_state(const Pair *pair, const PwSpecs *specs)
{
    gboolean go_on = TRUE;
    for (guint i = 0; i < pw_specs_count(specs) && !reference_gave_up(pair->reference); i++) {
        const PwDefinition *definition = pw_definition_of(pw_specs_get(specs, i));
        PwScene *unused = NULL;
        /* The reference goes first, so that no time is spent on what it cannot follow. */
        if (definition->spec.kind == PW_SPEC_OBJECT) {
            reference_matches(pair->reference, definition, pair->position, &unused);
        }
        g_autoptr(PwJudgement) judgement = pw_solver_judge(pair->solver, &definition->spec, NULL);
        if (!judgement) {
            reference_rule(pair->reference, definition, pair->position);
            require(pair, FALSE, "the work that it takes");
        } else if (definition->spec.kind == PW_SPEC_OBJECT) {
            compare_object(pair, definition, judgement);
        } else {
            go_on = compare_rule(pair, definition, judgement);
        }
    }
    return go_on && !reference_gave_up(pair->reference);
}

/* Returns FALSE if the pair was too large for the reference. */
static gboolean compare_pair(guint32 seed, Tally *tally)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    gboolean temporal = seed % 3 == 0;
    g_autofree char *text = generate_spec(random, temporal);
    g_autoptr(GError) error = NULL;
    g_autoptr(PwSpecs) specs = pw_specs_parse(text, "random.spec", NULL, &error);
    g_assert_no_error(error);
    g_autoptr(PwSolver) solver = pw_solver_new(specs);
    g_autoptr(Reference) reference = reference_new(tally->reached);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(guint));
    Pair pair = {seed, text, NULL, 0, steps, solver, reference, tally};
    for (gboolean go_on = TRUE; go_on && pair.position < (temporal ? 5 : 1); pair.position++) {
        g_autoptr(PwState) state = generate_state(random, pair.state);
        pair.state = state; /* the reference keeps it */
        if (pair.position == 0 || *state->event.action) {
            g_array_append_val(steps, pair.position);
        }
        pw_solver_advance(solver, state);
        reference_add_state(reference, state);
        go_on = compare_state(&pair, specs);
    }
    return !reference_gave_up(reference);
}

static void test_agreement(void)
{
    Tally tally = {0};
    guint32 seed = first_seed;
    for (guint64 compared = 0; compared < wanted; seed++) {
        compared += compare_pair(seed, &tally);
    }
    g_test_message("%lu pairs agree, and %lu more were too large for the reference", wanted,
                   seed - first_seed - wanted);
    g_test_message("the rule held %lu times, failed %lu and was unknown %lu; objects had %lu matches",
                   tally.verdicts[PW_VERDICT_HOLDS], tally.verdicts[PW_VERDICT_FAILS],
                   tally.verdicts[PW_VERDICT_UNKNOWN], tally.matches);
    for (PwOp op = 0; op < PW_OP_INVALID; op++) {
        g_assert_cmpuint(tally.reached[op], >, 0);
    }
    for (guint i = 0; i < G_N_ELEMENTS(tally.verdicts); i++) {
        g_assert_cmpuint(tally.verdicts[i], >, wanted / 10);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    wanted = argc > 1 ? g_ascii_strtoull(argv[1], NULL, 10) : wanted;
    first_seed = argc > 2 ? g_ascii_strtoull(argv[2], NULL, 10) : first_seed;
    g_test_add_func("/solver/agreement", test_agreement);
    return g_test_run();
}
