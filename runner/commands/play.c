/* panewalk play: run steps files, with the oracles and the rules on. */
#include "runner/commands/commands.h"

#include "base/error.h"
#include "runner/execute/scripts.h"

static gboolean load_script(const PwSettings *settings, const char *path, GPtrArray *scenarios, GArray *bills,
                            GError **error)
{
    g_autoptr(PwScript) script = pw_script_load(path, error);
    g_autoptr(PwSettings) own = script ? pw_settings_for_script(settings, script, error) : NULL;
    if (!own) {
        return FALSE;
    }
    g_autoptr(GPtrArray) matrix = pw_settings_matrix(own);
    gboolean is_only = matrix->len == 1;
    while (matrix->len > 0) {
        PwScenario *scenario = pw_scenario_new_take(g_ptr_array_steal_index(matrix, 0), error);
        if (!scenario) {
            return FALSE;
        }
        g_ptr_array_add(scenarios, scenario);
        if (!pw_scenario_admits(scenario, script, error)) {
            return FALSE;
        }
        char *name = is_only || !scenario->setting ? g_strdup(path)
                                                   : g_strdup_printf("%s (%s)", path, scenario->setting);
        g_array_append_vals(bills, &(PwPlaybill){name, scenario, g_ptr_array_ref(script->steps), TRUE}, 1);
    }
    return TRUE;
}

int pw_command_play(const PwSettings *settings, GError **error)
{
    g_autoptr(GPtrArray) scenarios = g_ptr_array_new_with_free_func((GDestroyNotify)pw_scenario_free);
    g_autoptr(GArray) bills = pw_playbills_new();
    for (guint i = 0; i < settings->operands->len; i++) {
        if (!load_script(settings, g_ptr_array_index(settings->operands, i), scenarios, bills, error)) {
            return PW_ERROR_INPUT;
        }
    }
    PwRun *run = pw_run_open("play", settings, settings->budget_given ? settings->budget : 0, error);
    if (!run) {
        return PW_ERROR_INPUT;
    }
    pw_scripts_play(run, bills);
    return pw_run_close(run);
}
