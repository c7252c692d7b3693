/* panewalk play: run steps files, with the oracles and the rules on. */
#include "runner/commands/commands.h"

#include "base/error.h"
#include "runner/execute/scripts.h"

static gboolean add_script(GArray *bills, const PwSettings *settings, const char *path, GError **error)
{
    g_autoptr(PwScript) script = pw_script_load(path, error);
    if (script && script->steps->len == 0 && !script->command) {
        return pw_error_set(error, PW_ERROR_INPUT, "%s: it has no steps and no 'app' line", path);
    }
    return script && pw_playbills_add(bills, settings, script, path, TRUE, error);
}

int pw_command_play(const PwSettings *settings, GError **error)
{
    g_autoptr(GArray) bills = pw_playbills_new();
    for (guint i = 0; i < settings->operands->len; i++) {
        if (!add_script(bills, settings, g_ptr_array_index(settings->operands, i), error)) {
            return PW_ERROR_INPUT;
        }
    }
    PwRun *run =
        pw_run_open("play", settings, pw_settings_is_given(settings, "budget") ? settings->budget : 0, error);
    if (!run) {
        return PW_ERROR_INPUT;
    }
    pw_scripts_play(run, bills);
    return pw_run_close(run);
}
