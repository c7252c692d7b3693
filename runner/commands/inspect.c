/* panewalk inspect: show one state, after some steps. */
#include "runner/commands/commands.h"

#include "base/error.h"
#include "capture/state/json.h"
#include "capture/state/trace.h"
#include "runner/execute/sighting.h"
#include "runner/execute/worker.h"
#include "runner/report/outline.h"
#include "runner/report/screenshot.h"

#include <stdio.h>

static gboolean survived(PwWorker *worker, PwFate fate, const char *when, GError **error)
{
    if (fate == PW_FATE_CRASHED) {
        g_autoptr(PwSighting) crash = pw_sighting_of_crash(pw_launch_crash(worker->launch));
        pw_error_set(error, PW_ERROR_UNTESTED, "%s: %s\n%s", when, crash->message,
                     crash->detail ? crash->detail : "");
    } else if (fate == PW_FATE_MISSED) {
        pw_error_set(error, PW_ERROR_UNTESTED, "%s: %s", when, worker->why);
    } else if (fate == PW_FATE_HUNG || fate == PW_FATE_EXITED) {
        pw_error_set(error, PW_ERROR_UNTESTED, "%s: the program %s", when,
                     fate == PW_FATE_HUNG ? "stopped answering" : "ended");
    }
    return fate == PW_FATE_DONE;
}

static gboolean take_steps(PwWorker *worker, const GPtrArray *steps, GError **error)
{
    for (guint i = 0; i < steps->len; i++) {
        const PwStep *step = g_ptr_array_index(steps, i);
        g_autofree char *line = pw_step_format(step);
        GTimeSpan patience = (GTimeSpan)(PW_STEP_PATIENCE * worker->settings->timeout_scale);
        if (!survived(worker, pw_worker_perform(worker, step, patience, error), line, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean save_screenshot(PwWorker *worker, const PwSettings *settings, GError **error)
{
    g_autofree PwPicture *picture = pw_desktop_screenshot(worker->desktop);
    if (!picture) {
        return pw_error_set(error, PW_ERROR_UNTESTED, "the X server ended before the screenshot");
    }
    if (settings->boxes) {
        pw_screenshot_outline_shapes(picture, pw_driver_state(worker->driver));
    }
    return pw_screenshot_save(settings->screenshot, picture, NULL, error);
}

static gboolean admits(const GPtrArray *steps, GError **error)
{
    for (guint i = 0; i < steps->len; i++) {
        if (((const PwStep *)g_ptr_array_index(steps, i))->verb == PW_VERB_CHECK) {
            return pw_error_set(
                error, PW_ERROR_INPUT,
                "inspect checks no specs; use `panewalk play`, or `panewalk check` on its --json");
        }
    }
    return TRUE;
}

int pw_command_inspect(const PwSettings *settings, GError **error)
{
    g_autoptr(PwScript) setup = settings->setup ? pw_script_load(settings->setup, error) : pw_script_new();
    if (!setup || !admits(setup->steps, error) || !admits(settings->steps, error)) {
        return PW_ERROR_INPUT;
    }
    g_autoptr(PwWorker) worker = pw_worker_new(0, -1);
    PwFate fate = pw_worker_launch(worker, settings, pw_worker_observation(), NULL, error);
    if (!survived(worker, fate, "at the start", error) || !take_steps(worker, setup->steps, error) ||
        !take_steps(worker, settings->steps, error) ||
        (settings->screenshot && !save_screenshot(worker, settings, error))) {
        return PW_ERROR_UNTESTED;
    }
    const PwState *state = pw_driver_state(worker->driver);
    if (settings->trace && !state->has_shapes) {
        pw_error_set(error, PW_ERROR_UNTESTED, "there is no probe for this program's toolkit, so no trace");
        return PW_ERROR_UNTESTED;
    }
    g_autofree char *text = settings->json    ? pw_state_to_json(state)
                            : settings->trace ? pw_state_to_trace(state)
                                              : pw_state_to_outline(state);
    if (fputs(text, stdout) < 0 || fflush(stdout) != 0) {
        pw_error_set(error, PW_ERROR_UNTESTED, "cannot write to standard output");
        return PW_ERROR_UNTESTED;
    }
    return 0;
}
