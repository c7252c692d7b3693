/* panewalk run: walk the program, test what the walk finds, and check every state. */
#include "runner/commands/commands.h"

#include "base/error.h"
#include "ripper/walk/model_file.h"
#include "runner/execute/explore.h"
#include "runner/execute/scripts.h"
#include "runner/journal/journal.h"
#include "suites/inputs.h"

static GPtrArray *load_scenarios(const PwSettings *settings, GError **error)
{
    g_autoptr(GPtrArray) matrix = pw_settings_matrix(settings);
    g_autoptr(GPtrArray) scenarios = g_ptr_array_new_with_free_func((GDestroyNotify)pw_scenario_free);
    while (matrix->len > 0) {
        PwScenario *scenario = pw_scenario_new_take(g_ptr_array_steal_index(matrix, 0), error);
        if (!scenario) {
            return NULL;
        }
        g_ptr_array_add(scenarios, scenario);
    }
    return g_steal_pointer(&scenarios);
}

/* The scenario with the setting that `finding` was seen in, or else the first. */
static const PwScenario *scenario_for(const GPtrArray *scenarios, const PwFinding *finding)
{
    for (guint i = 0; i < scenarios->len; i++) {
        const PwScenario *scenario = g_ptr_array_index(scenarios, i);
        if (g_strcmp0(scenario->setting, finding->setting) == 0) {
            return scenario;
        }
    }
    return g_ptr_array_index(scenarios, 0);
}

/* The repros of the findings that failed the run in `settings->retest`. */
static GArray *load_retests(const PwSettings *settings, const GPtrArray *scenarios, GError **error)
{
    g_autoptr(GPtrArray) findings = pw_journal_read_findings(settings->retest, error);
    g_autoptr(GArray) bills = pw_playbills_new();
    for (guint i = 0; findings && i < findings->len; i++) {
        const PwFinding *finding = g_ptr_array_index(findings, i);
        if (pw_finding_excuse(finding, settings->fail_on)) {
            continue;
        }
        PwPlaybill bill = {g_strdup_printf("retest %s", finding->id), scenario_for(scenarios, finding),
                           pw_steps_new(), finding->kind == PW_FINDING_EXPECTATION};
        g_array_append_val(bills, bill);
        for (char **line = finding->steps; *line; line++) {
            PwStep *step = pw_step_parse(*line, NULL, error);
            if (!step) {
                g_prefix_error(error, "%s: finding %s: ", settings->retest, finding->id);
                return NULL;
            }
            g_ptr_array_add(bill.steps, step);
        }
    }
    return findings ? g_steal_pointer(&bills) : NULL;
}

static int retest(const PwSettings *settings, const GPtrArray *scenarios, GError **error)
{
    g_autoptr(GArray) bills = load_retests(settings, scenarios, error);
    PwRun *run = bills ? pw_run_open("run", settings, settings->budget, error) : NULL;
    if (!run) {
        return PW_ERROR_INPUT;
    }
    if (bills->len == 0) {
        /* The program is still started, so that a pass says something about this build. */
        pw_recorder_note(run->recorder,
                         "nothing failed in the run given to --retest; only the start was tested");
        PwPlaybill bill = {g_strdup("start"), g_ptr_array_index(scenarios, 0), pw_steps_new(), FALSE};
        g_array_append_val(bills, bill);
    }
    pw_scripts_play(run, bills);
    return pw_run_close(run);
}

int pw_command_run(const PwSettings *settings, GError **error)
{
    g_autoptr(GPtrArray) scenarios = load_scenarios(settings, error);
    if (!scenarios) {
        return PW_ERROR_INPUT;
    }
    if (settings->retest) {
        return retest(settings, scenarios, error);
    }
    g_autoptr(GPtrArray) texts = pw_inputs_load(settings->inputs, error);
    if (!texts) {
        return PW_ERROR_INPUT;
    }
    g_autoptr(PwModel) model = settings->model ? pw_model_load(settings->model, error) : pw_model_new();
    GTimeSpan budget = settings->events > 0 && !settings->budget_given ? 0 : settings->budget;
    PwRun *run = model ? pw_run_open("run", settings, budget, error) : NULL;
    if (!run) {
        return PW_ERROR_INPUT;
    }
    pw_explore(run, scenarios, model, texts);
    return pw_run_close(run);
}
