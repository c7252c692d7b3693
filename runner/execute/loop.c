#include "runner/execute/loop.h"

#include "base/error.h"
#include "capture/last_words.h"
#include "ripper/denial.h"
#include "runner/execute/weaving.h"
#include "suites/replay.h"

#define HANG_SILENCE (8 * PW_SECONDS)
#define BACKTRACE_PATIENCE (3 * PW_SECONDS)

/* A step that the end of the run cuts off after this long may have been the start of a hang. */
#define SUSPECT_SILENCE (2 * PW_SECONDS)

/* How long a new defect must last. Programs lay themselves out late, from timers that no settling waits for.
 */
#define ERROR_LASTS (600 * PW_MS)
#define WARNING_LASTS (100 * PW_MS)

typedef struct {
    PwTest *test;
    PwSolver *solver;
    GError **error;
    PwWeaving *weaving; /* NULL if nothing is woven */
} Loop;

static gboolean is_alive(PwFate fate)
{
    return fate == PW_FATE_DONE || fate == PW_FATE_MISSED;
}

static void sight_take(PwTest *test, PwSighting *sighting)
{
    test->hooks.sight(test, sighting);
    pw_sighting_free(sighting);
}

/* Makes the driver's state the current one, and checks it. */
static PwFate judge(Loop *loop, GPtrArray *sightings)
{
    PwTest *test = loop->test;
    gint64 start = g_get_monotonic_time();
    g_clear_pointer(&test->state, pw_state_unref);
    test->state = pw_state_ref(pw_driver_state(test->worker->driver));
    pw_solver_advance(loop->solver, test->state);
    pw_audit_state(test->audit, test->state);
    gboolean judged =
        pw_audit_rules(test->audit, test->scenario, loop->solver, test->state, sightings, loop->error);
    pw_recorder_timing(test->recorder, "rules", g_get_monotonic_time() - start);
    return judged ? PW_FATE_DONE : PW_FATE_BROKEN;
}

/* Passes on the sightings that need no second look, and returns how long the others must last. */
static GTimeSpan sift(PwTest *test, GPtrArray *sightings)
{
    GTimeSpan must_last = 0;
    for (guint i = 0; i < sightings->len;) {
        const PwSighting *sighting = g_ptr_array_index(sightings, i);
        if (sighting->spec->temporal || test->hooks.is_familiar(test, sighting)) {
            test->hooks.sight(test, sighting);
            g_ptr_array_remove_index(sightings, i);
        } else {
            must_last = MAX(must_last, sighting->severity == PW_SEVERITY_ERROR ? ERROR_LASTS : WARNING_LASTS);
            i++;
        }
    }
    return pw_scenario_scale(test->scenario, must_last);
}

static gboolean same_signature(gconstpointer a, gconstpointer b)
{
    return ((const PwSighting *)a)->signature == ((const PwSighting *)b)->signature;
}

/* Checks the state, and goes on sampling it while a new defect may yet go away or a rule awaits something. */
static PwFate check_rules(Loop *loop)
{
    PwTest *test = loop->test;
    g_autoptr(GPtrArray) suspects = pw_sightings_new();
    PwFate fate = judge(loop, suspects);
    gint64 lasted_at = g_get_monotonic_time() + sift(test, suspects);
    while (fate == PW_FATE_DONE) {
        double open_until = pw_solver_open_until(loop->solver);
        GTimeSpan wait = suspects->len > 0 ? lasted_at - g_get_monotonic_time() : 0;
        if (open_until >= 0) {
            wait = MAX(wait, MAX(PW_MS, (GTimeSpan)((open_until - test->state->event.time) * PW_MS)));
        }
        if (wait <= 0) {
            break;
        }
        g_autoptr(GPtrArray) again = pw_sightings_new();
        fate = pw_worker_sample(test->worker, wait, loop->error);
        fate = fate == PW_FATE_DONE ? judge(loop, again) : fate;
        sift(test, again);
        for (guint i = again->len; i-- > 0;) {
            if (!g_ptr_array_find_with_equal_func(suspects, g_ptr_array_index(again, i), same_signature,
                                                  NULL)) {
                g_ptr_array_remove_index(again, i);
            }
        }
        g_ptr_array_unref(suspects);
        suspects = g_steal_pointer(&again);
    }
    for (guint i = 0; i < suspects->len; i++) {
        test->hooks.sight(test, g_ptr_array_index(suspects, i));
    }
    return fate;
}

/* Checks what was woven, and samples the state while a check after a function may yet come to hold. */
static PwFate check_join_points(Loop *loop, PwFate fate)
{
    PwTest *test = loop->test;
    g_autoptr(GPtrArray) sightings = pw_sightings_new();
    gint64 deadline = g_get_monotonic_time() + pw_scenario_scale(test->scenario, ERROR_LASTS);
    fate = pw_weaving_check(loop->weaving, sightings, loop->error) ? fate : PW_FATE_BROKEN;
    /* The first sample is taken at once: the last state may be older than the call. */
    for (GTimeSpan wait = 0; is_alive(fate) && pw_weaving_is_open(loop->weaving) && wait >= 0;
         wait = deadline - g_get_monotonic_time()) {
        PwFate sampled = pw_worker_sample(test->worker, wait, loop->error);
        sampled = sampled == PW_FATE_DONE ? check_rules(loop) : sampled;
        if (sampled == PW_FATE_DONE && !pw_weaving_retry(loop->weaving, test->state, loop->error)) {
            sampled = PW_FATE_BROKEN;
        }
        fate = sampled == PW_FATE_DONE ? fate : sampled;
    }
    if (fate != PW_FATE_STOPPED) {
        pw_weaving_give_up(loop->weaving, sightings);
    }
    for (guint i = 0; i < sightings->len; i++) {
        test->hooks.sight(test, g_ptr_array_index(sightings, i));
    }
    return fate;
}

/* Returns whether an uncaught exception was among them. If the program `never_showed`, those from before its
 * first window count too, and the result is about them alone. */
static gboolean check_notices(PwTest *test, gboolean never_showed)
{
    PwProbes *probes = test->worker->launch ? pw_launch_probes(test->worker->launch) : NULL;
    if (!probes) {
        return FALSE;
    }
    const char *refusal = pw_tidings_refusal(pw_probes_tidings(probes));
    if (refusal) {
        pw_audit_refusal(test->audit, refusal);
    }
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func((GDestroyNotify)pw_notice_free);
    pw_probes_take_notices(probes, notices);
    gboolean raised = FALSE;
    for (guint i = 0; i < notices->len; i++) {
        const PwNotice *notice = g_ptr_array_index(notices, i);
        const PwNotice *before = i > 0 ? g_ptr_array_index(notices, i - 1) : NULL;
        if (notice->early && !never_showed) {
            continue;
        }
        /* One bad pointer fails every call that it is passed to, and the first names the cause. */
        if (!before || notice->kind != PW_NOTICE_CRITICAL || before->kind != PW_NOTICE_CRITICAL ||
            before->observer != notice->observer || !g_str_equal(before->function, notice->function)) {
            sight_take(test, pw_sighting_of_notice(notice));
        }
        raised |= notice->kind == PW_NOTICE_EXCEPTION && notice->early == never_showed;
    }
    return raised;
}

/* Runs every oracle on what has just become of the program, and returns what became of it meanwhile. */
static PwFate consult_oracles(Loop *loop, PwFate fate)
{
    PwTest *test = loop->test;
    if (fate == PW_FATE_DONE) {
        fate = check_rules(loop);
    }
    if (loop->weaving && fate != PW_FATE_BROKEN && pw_launch_probes(test->worker->launch)) {
        fate = check_join_points(loop, fate);
    }
    gboolean raised = check_notices(test, FALSE);
    if (fate == PW_FATE_CRASHED) {
        const PwCrash *crash = pw_launch_crash(test->worker->launch);
        /* PyQt ends the program in this way after an uncaught exception, and that is one fault. */
        if (!raised || !crash->cause || !g_str_has_prefix(crash->cause, PW_FATAL_MESSAGE)) {
            sight_take(test, pw_sighting_of_crash(crash));
        }
    } else if (fate == PW_FATE_HUNG) {
        GPtrArray *steps = test->track->steps;
        g_autofree char *step = steps->len ? pw_step_format(g_ptr_array_index(steps, steps->len - 1)) : NULL;
        g_autoptr(GPtrArray) frames =
            pw_launch_backtrace(test->worker->launch, pw_deadline_after(BACKTRACE_PATIENCE));
        sight_take(test, pw_sighting_of_hang(frames, step ? step : ""));
    }
    return fate;
}

static PwFate note_if_unchecked(PwTest *test, const PwStep *step, const PwJudgement *judgement)
{
    g_autofree char *name = g_strdup_printf("check %s, line %u", step->text, step->line);
    if (judgement->verdict == PW_VERDICT_UNKNOWN) {
        pw_recorder_test(test->recorder, name, PW_TEST_SKIPPED,
                         test->state->has_shapes ? "it could not be decided"
                                                 : "no probe saw this program draw");
    } else if (!judgement->applied) {
        pw_recorder_test(test->recorder, name, PW_TEST_SKIPPED, "it applied to nothing");
    }
    return PW_FATE_DONE;
}

/* A `check` step: the spec must come to hold within `patience`. */
static PwFate check_spec(Loop *loop, const PwStep *step, GTimeSpan patience)
{
    PwTest *test = loop->test;
    const PwSpec *spec = pw_specs_find(test->scenario->specs, step->text, loop->error);
    gint64 deadline = g_get_monotonic_time() + patience;
    PwFate fate = spec ? PW_FATE_DONE : PW_FATE_BROKEN;
    while (fate == PW_FATE_DONE) {
        g_autoptr(PwJudgement) judgement = pw_solver_judge(loop->solver, spec, loop->error);
        if (!judgement || judgement->verdict != PW_VERDICT_FAILS) {
            return judgement ? note_if_unchecked(test, step, judgement) : PW_FATE_BROKEN;
        }
        if (g_get_monotonic_time() >= deadline) {
            for (guint i = 0; i < judgement->violations->len; i++) {
                sight_take(test, pw_sighting_of_violation(spec, g_ptr_array_index(judgement->violations, i)));
            }
            return PW_FATE_DONE;
        }
        fate = pw_worker_sample(test->worker, deadline - g_get_monotonic_time(), loop->error);
        fate = consult_oracles(loop, fate);
    }
    return fate;
}

/* Notes what is no finding, and yet no pass. */
static void note_doubts(PwTest *test, const PwStep *step, PwFate fate, GTimeSpan spent)
{
    g_autofree char *line = pw_step_format(step);
    g_autofree char *note = NULL;
    if (fate == PW_FATE_STOPPED && spent >= SUSPECT_SILENCE && pw_verb_is_input(step->verb)) {
        test->stalled = TRUE;
        note = g_strdup_printf("the run ended %.0f s into the step %s", (double)spent / PW_SECONDS, line);
    } else if (fate == PW_FATE_EXITED && pw_launch_status(test->worker->launch) == PW_LAUNCH_EXITED &&
               pw_launch_exit_status(test->worker->launch) != 0) {
        note = g_strdup_printf("the program ended with status %d after %s",
                               pw_launch_exit_status(test->worker->launch), line);
    }
    if (note) {
        pw_recorder_note(test->recorder, note);
    }
}

static PwFate take_step(Loop *loop, PwStep *step)
{
    PwTest *test = loop->test;
    if (step->verb == PW_VERB_CHECK) {
        pw_track_add(test->track, step, test->state);
        return check_spec(loop, step, test->patience);
    }
    /* With earlier steps left out, a replay's step may land on something else than it did in the walk. */
    if (!test->script && pw_denial_forbids(test->scenario->settings->deny, step, test->state)) {
        return PW_FATE_MISSED;
    }
    gint64 start = g_get_monotonic_time();
    PwFate fate = pw_worker_perform(test->worker, step, test->patience, loop->error);
    GTimeSpan spent = g_get_monotonic_time() - start;
    pw_recorder_timing(test->recorder, test->counts ? "steps" : "replays", spent);
    if (test->counts && fate != PW_FATE_DONE) {
        note_doubts(test, step, fate, spent);
    }
    if (fate == PW_FATE_STOPPED || fate == PW_FATE_BROKEN) {
        return fate;
    }
    if (fate != PW_FATE_MISSED || test->script) {
        g_autofree char *line = pw_step_format(step);
        pw_track_add(test->track, step, fate == PW_FATE_DONE ? pw_driver_state(test->worker->driver) : NULL);
        pw_recorder_step(test->recorder, test->worker->number, line,
                         test->counts && pw_verb_is_input(step->verb));
    }
    if (fate == PW_FATE_MISSED) {
        g_clear_pointer(&test->state, pw_state_unref);
        test->state = pw_state_ref(pw_driver_state(test->worker->driver));
        if (test->script) {
            sight_take(test, pw_sighting_of_miss(test->script, step, test->worker->why));
        }
    }
    return consult_oracles(loop, fate);
}

static PwFate set_up(Loop *loop)
{
    PwTest *test = loop->test;
    const PwScript *setup = test->scenario->setup;
    PwFate fate = PW_FATE_DONE;
    for (guint i = 0; setup && i < setup->steps->len && fate == PW_FATE_DONE; i++) {
        const PwStep *step = g_ptr_array_index(setup->steps, i);
        GTimeSpan patience = pw_scenario_scale(test->scenario, PW_STEP_PATIENCE);
        if (step->verb == PW_VERB_CHECK) {
            fate = consult_oracles(loop, fate);
            fate = fate == PW_FATE_DONE ? check_spec(loop, step, patience) : fate;
        } else {
            fate = pw_worker_perform(test->worker, step, patience, loop->error);
        }
        if (fate == PW_FATE_MISSED || fate == PW_FATE_EXITED) {
            pw_error_set(loop->error, PW_ERROR_UNTESTED, "--setup %s:%u: %s", setup->path, step->line,
                         fate == PW_FATE_MISSED ? test->worker->why : "the program ended at this step");
            fate = PW_FATE_BROKEN;
        }
    }
    return fate;
}

/* After a launch that showed no window: whether an uncaught exception ended it. That is the program's fault,
 * and not the command's. */
static gboolean died_of_exception(PwTest *test)
{
    return test->worker->launch && pw_desktop_check(test->worker->desktop, NULL) &&
           check_notices(test, TRUE) && pw_launch_status(test->worker->launch) == PW_LAUNCH_EXITED;
}

static PwFate start(Loop *loop)
{
    PwTest *test = loop->test;
    gint64 began = g_get_monotonic_time();
    PwFate fate = pw_worker_launch(test->worker, test->settings ? test->settings : test->scenario->settings,
                                   test->observation, NULL, loop->error);
    if (test->worker->launch) {
        pw_recorder_launch(test->recorder, test->worker->number);
        pw_driver_limit_silence(test->worker->driver, test->silence ? test->silence : HANG_SILENCE);
    }
    test->track = pw_track_new(NULL);
    if (fate == PW_FATE_BROKEN && died_of_exception(test)) {
        g_clear_error(loop->error);
        return PW_FATE_CRASHED;
    }
    if (test->worker->launch && test->scenario->settings->woven) {
        loop->weaving = pw_weaving_new(test->scenario, test->audit, test->worker->launch);
        if (fate == PW_FATE_DONE && test->counts && !pw_weaving_verify(loop->weaving, loop->error)) {
            fate = PW_FATE_BROKEN;
        }
    }
    fate = fate == PW_FATE_DONE ? set_up(loop) : fate;
    test->start_time = g_get_monotonic_time() - began;
    pw_recorder_timing(test->recorder, "launches", test->start_time);
    if (fate == PW_FATE_DONE) {
        pw_track_free(test->track);
        test->track = pw_track_new(pw_driver_state(test->worker->driver));
    }
    return consult_oracles(loop, fate);
}

static PwOutcome outcome_of(PwFate fate)
{
    switch (fate) {
    case PW_FATE_DONE:
        return PW_OUTCOME_DONE;
    case PW_FATE_MISSED:
        return PW_OUTCOME_MISSED;
    case PW_FATE_EXITED:
        return PW_OUTCOME_EXITED;
    default:
        return PW_OUTCOME_FAULTED;
    }
}

/* After the last step of a launch. */
static PwFate wind_down(Loop *loop, PwFate fate)
{
    PwTest *test = loop->test;
    if (fate == PW_FATE_EXITED && test->script && pw_replay_pending(test->source)) {
        sight_take(test, pw_sighting_of_miss(test->script, pw_replay_pending(test->source),
                                             "the program had ended, or closed its last window"));
    }
    if (is_alive(fate) && test->linger > 0 && test->hooks.proceed(test, NULL)) {
        test->lingering = TRUE;
        fate = pw_worker_linger(test->worker, test->linger, loop->error);
        fate = consult_oracles(loop, fate == PW_FATE_DONE ? PW_FATE_MISSED : fate);
    }
    return fate;
}

static PwTestEnd run_source(Loop *loop)
{
    PwTest *test = loop->test;
    PwFate fate = start(loop);
    if (fate == PW_FATE_CRASHED || fate == PW_FATE_HUNG) {
        return PW_TEST_NO_START;
    }
    if (fate == PW_FATE_EXITED) {
        pw_error_set(loop->error, PW_ERROR_UNTESTED,
                     "the program closed its window by itself, before any input");
        return PW_TEST_BROKEN;
    }
    PwOutcome outcome = PW_OUTCOME_LAUNCHED;
    while (fate != PW_FATE_STOPPED && fate != PW_FATE_BROKEN) {
        g_autoptr(PwStep) step = NULL;
        gint64 began = g_get_monotonic_time();
        PwMove move =
            test->source->methods->next(test->source, outcome, is_alive(fate) ? test->state : NULL, &step);
        pw_recorder_timing(test->recorder, "choosing", g_get_monotonic_time() - began);
        if (move == PW_MOVE_STEP && !test->hooks.proceed(test, step)) {
            return PW_TEST_CUT;
        }
        if (move == PW_MOVE_STEP) {
            fate = take_step(loop, step);
            outcome = outcome_of(fate);
            continue;
        }
        fate = wind_down(loop, fate);
        if (fate != PW_FATE_STOPPED && fate != PW_FATE_BROKEN) {
            return move == PW_MOVE_DONE ? PW_TEST_EXHAUSTED : PW_TEST_OVER;
        }
    }
    return fate == PW_FATE_STOPPED ? PW_TEST_CUT : PW_TEST_BROKEN;
}

PwTestEnd pw_loop_run(PwTest *test, GError **error)
{
    g_autoptr(PwSolver) solver = pw_solver_new(test->scenario->specs);
    Loop loop = {test, solver, error, NULL};
    test->lingering = FALSE;
    PwTestEnd end = run_source(&loop);
    if (test->worker->launch && test->counts) {
        g_autofree char *log = pw_launch_log(test->worker->launch);
        pw_recorder_output(test->recorder, log);
    }
    g_clear_pointer(&loop.weaving, pw_weaving_free);
    pw_worker_end(test->worker);
    g_clear_pointer(&test->track, pw_track_free);
    g_clear_pointer(&test->state, pw_state_unref);
    return end;
}

PwExhibit *pw_exhibit_new(PwTest *test, const PwSighting *sighting)
{
    PwState *state = sighting->state ? sighting->state : test->state;
    PwExhibit *exhibit = g_new(PwExhibit, 1);
    *exhibit = (PwExhibit){
        .picture = pw_desktop_screenshot(test->worker->desktop),
        .marks = sighting->marks ? g_array_ref(sighting->marks) : g_array_new(FALSE, FALSE, sizeof(PwMark)),
        .state = state ? pw_state_ref(state) : NULL,
        .log = pw_launch_log(test->worker->launch),
    };
    if (!sighting->marks && !pw_box_is_empty(test->worker->target)) {
        g_array_append_vals(exhibit->marks, &(PwMark){PW_MARK_CULPRIT, test->worker->target}, 1);
    }
    return exhibit;
}

void pw_exhibit_free(PwExhibit *exhibit)
{
    if (exhibit) {
        g_free(exhibit->picture);
        g_array_unref(exhibit->marks);
        g_clear_pointer(&exhibit->state, pw_state_unref);
        g_free(exhibit->log);
        g_free(exhibit);
    }
}
