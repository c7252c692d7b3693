#include "runner/execute/scripts.h"

#include "base/error.h"
#include "runner/execute/triage.h"
#include "suites/replay.h"

#define LINGER (400 * PW_MS)

typedef enum {
    NOT_PLAYED,
    CUT_SHORT,
    PLAYED,
} Progress;

typedef struct {
    const GArray *bills;
    Progress *progress; /* for each */
    guint next;         /* atomic */
} Programme;

static void playbill_clear(gpointer data)
{
    pw_scenario_free(((PwPlaybill *)data)->scenario);
    g_free(((PwPlaybill *)data)->name);
    g_ptr_array_unref(((PwPlaybill *)data)->steps);
}

GArray *pw_playbills_new(void)
{
    GArray *bills = g_array_new(FALSE, FALSE, sizeof(PwPlaybill));
    g_array_set_clear_func(bills, playbill_clear);
    return bills;
}

gboolean pw_playbills_add(GArray *bills, const PwSettings *settings, const PwScript *script, const char *name,
                          gboolean strict, GError **error)
{
    g_autoptr(PwSettings) own = pw_settings_for_script(settings, script, error);
    if (!own) {
        return FALSE;
    }
    own->fail_on = settings->fail_on;
    g_autoptr(GPtrArray) matrix = pw_settings_matrix(own);
    gboolean is_only = matrix->len == 1;
    while (matrix->len > 0) {
        g_autoptr(PwScenario) scenario = pw_scenario_new_take(g_ptr_array_steal_index(matrix, 0), error);
        if (!scenario || !pw_scenario_admits(scenario, script, error)) {
            return FALSE;
        }
        char *title = is_only || !scenario->setting ? g_strdup(name)
                                                    : g_strdup_printf("%s (%s)", name, scenario->setting);
        PwPlaybill bill = {title, g_steal_pointer(&scenario), g_ptr_array_ref(script->steps), strict};
        g_array_append_val(bills, bill);
    }
    return TRUE;
}

static Progress play(PwRun *run, PwWorker *worker, const PwPlaybill *bill)
{
    g_autoptr(PwSource) source = pw_replay_new(bill->steps, FALSE);
    PwTest test = pw_run_test(run, worker, bill->scenario, source);
    test.name = bill->name;
    test.script = bill->strict ? bill->name : NULL;
    test.counts = TRUE;
    test.patience = pw_scenario_scale(bill->scenario, PW_STEP_PATIENCE);
    test.linger = pw_scenario_scale(bill->scenario, LINGER);
    GError *error = NULL;
    PwTestEnd end = pw_run_loop(run, &test, &error);
    if (error) {
        pw_run_fail_take(run, error);
    }
    if (end == PW_TEST_CUT || end == PW_TEST_BROKEN) {
        return NOT_PLAYED;
    }
    return pw_replay_is_complete(source) ? PLAYED : CUT_SHORT;
}

static void work(PwRun *run, PwWorker *worker, gpointer data)
{
    Programme *programme = data;
    guint index = 0;
    while (!pw_run_is_stopped(run) &&
           (index = (guint)g_atomic_int_add(&programme->next, 1)) < programme->bills->len) {
        programme->progress[index] = play(run, worker, &g_array_index(programme->bills, PwPlaybill, index));
    }
    while (pw_triage_next(run, worker, FALSE, NULL)) {
    }
}

void pw_scripts_play(PwRun *run, const GArray *bills)
{
    g_autofree Progress *progress = g_new0(Progress, bills->len + 1);
    Programme programme = {bills, progress, 0};
    pw_run_work(run, MIN(pw_run_jobs(run), bills->len), work, &programme);
    guint unplayed = 0;
    guint skipped = 0;
    for (guint i = 0; i < bills->len; i++) {
        const char *name = g_array_index(bills, PwPlaybill, i).name;
        if (pw_casebook_blames(run->casebook, name)) {
            pw_recorder_test(run->recorder, name, PW_TEST_FAILED, NULL);
        } else if (progress[i] == PLAYED) {
            pw_recorder_test(run->recorder, name, PW_TEST_PASSED, NULL);
        } else {
            skipped++;
            unplayed += progress[i] == NOT_PLAYED;
            pw_recorder_test(run->recorder, name, PW_TEST_SKIPPED,
                             progress[i] == CUT_SHORT ? "not all of its steps could be carried out"
                                                      : "the run ended first");
        }
    }
    if (unplayed > 0 && !run->interrupted) {
        pw_run_fail_take(run, g_error_new(PW_ERROR, PW_ERROR_UNTESTED,
                                          "the budget ended before %u of the tests did; raise --budget",
                                          unplayed));
    } else if (skipped == bills->len && !run->interrupted) {
        pw_run_fail_take(
            run, g_error_new_literal(PW_ERROR, PW_ERROR_UNTESTED, "no test could be carried out to its end"));
    }
}
