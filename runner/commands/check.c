/* panewalk check: the solver alone, on a saved state or trace. */
#include "base/error.h"
#include "capture/state/json.h"
#include "runner/commands/commands.h"
#include "runner/install.h"
#include "runner/report/phrase.h"
#include "runner/report/tap_stream.h"
#include "solver/solver.h"

#include <stdio.h>
#include <string.h>

#define MAX_DETAIL_LINES 40

typedef struct {
    const PwSettings *settings;
    const PwState *state;
    PwTap tap;
    gboolean failed;
} Check;

static PwSpecs *load_specs(const PwSettings *settings, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_ptr_array_extend(paths, settings->specs, NULL, NULL);
    g_ptr_array_extend(paths, settings->operands, NULL, NULL);
    if (paths->len == 0) {
        pw_error_set(error, PW_ERROR_INPUT,
                     "no spec file is named: panewalk check FILE.spec... --state FILE");
        return NULL;
    }
    g_ptr_array_add(paths, NULL);
    g_autofree char *library = pw_install_specs();
    return pw_specs_load((const char *const *)paths->pdata, library, error);
}

/* The object that was asked for; otherwise the rules; otherwise the objects that no other uses. */
static GPtrArray *choose_specs(const PwSettings *settings, const PwSpecs *specs, GError **error)
{
    g_autoptr(GPtrArray) rules = g_ptr_array_new();
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    if (settings->object) {
        g_ptr_array_add(objects, (gpointer)pw_specs_find(specs, settings->object, error));
        return objects->pdata[0] ? g_steal_pointer(&objects) : NULL;
    }
    for (guint i = 0; i < pw_specs_count(specs); i++) {
        const PwSpec *spec = pw_specs_get(specs, i);
        if (!spec->imported && !spec->used) {
            g_ptr_array_add(spec->kind == PW_SPEC_OBJECT ? objects : rules, (gpointer)spec);
        }
    }
    if (rules->len + objects->len == 0) {
        pw_error_set(error, PW_ERROR_INPUT, "nothing to check: the spec files define no rule and no object");
        return NULL;
    }
    return rules->len ? g_steal_pointer(&rules) : g_steal_pointer(&objects);
}

static void add_violation(Check *check, const PwSpec *spec, const PwViolation *violation)
{
    gboolean is_warning = spec->kind == PW_SPEC_WARNING;
    gboolean tolerated = is_warning && check->settings->fail_on != PW_FAIL_ON_WARNING;
    g_autofree char *name = g_strdup_printf("%s: %s", spec->name, violation->message);
    g_auto(GStrv) detail = pw_phrase_lines(violation->detail);
    check->failed |= !tolerated;
    pw_tap_point(&check->tap, FALSE, name, tolerated ? "TODO" : NULL, "a warning");
    g_string_append(check->tap.out, "  ---\n");
    pw_tap_field(&check->tap, spec->kind == PW_SPEC_OBJECT ? "object" : "rule", spec->name);
    pw_tap_field(&check->tap, "severity", is_warning ? "warning" : "error");
    pw_tap_field(&check->tap, "message", violation->message);
    pw_tap_list(&check->tap, "detail", "line", detail, MAX_DETAIL_LINES);
    g_string_append(check->tap.out, "  ...\n");
}

/* Why a judgement with no violation is no pass either; NULL if it is one. */
static char *reason_to_skip(const PwSpec *spec, const PwState *state, const PwJudgement *judgement)
{
    if (judgement->verdict != PW_VERDICT_UNKNOWN) {
        return g_strdup(judgement->applied ? NULL : "never applied");
    }
    const char *cause = state->has_widgets ? "" : "; the state has no widgets";
    if (judgement->open) {
        cause = "; it waits for later states";
    } else if (spec->needs_shapes && !state->has_shapes) {
        cause = "; the state has no shapes";
    }
    return g_strdup_printf("unknown in %u case%s%s", judgement->unknowns, judgement->unknowns == 1 ? "" : "s",
                           cause);
}

static gboolean check_spec(Check *check, PwSolver *solver, const PwSpec *spec, GError **error)
{
    const GPtrArray *skips = check->settings->rule_skips;
    if (pw_rule_skips_cover(skips, spec->name, NULL, NULL)) {
        pw_tap_point(&check->tap, TRUE, spec->name, "SKIP", "left out by --skip-rule");
        return TRUE;
    }
    g_autoptr(PwJudgement) judgement = pw_solver_judge(solver, spec, error);
    if (!judgement) {
        return FALSE;
    }
    guint points = check->tap.points;
    for (guint i = 0; i < judgement->violations->len; i++) {
        const PwViolation *violation = judgement->violations->pdata[i];
        if (!pw_rule_skips_cover(skips, spec->name, check->state, violation->widgets)) {
            add_violation(check, spec, violation);
        }
    }
    if (check->tap.points == points) {
        g_autofree char *reason = reason_to_skip(spec, check->state, judgement);
        pw_tap_point(&check->tap, TRUE, spec->name, reason ? "SKIP" : NULL, reason);
    }
    return TRUE;
}

int pw_command_check(const PwSettings *settings, GError **error)
{
    g_autoptr(PwSpecs) specs = load_specs(settings, error);
    g_autoptr(GPtrArray) chosen = specs ? choose_specs(settings, specs, error) : NULL;
    g_autoptr(PwState) state = chosen ? pw_state_load(settings->state, error) : NULL;
    if (!state) {
        return PW_ERROR_INPUT;
    }
    g_autoptr(PwSolver) solver = pw_solver_new(specs);
    pw_solver_advance(solver, state);
    Check check = {settings, state, pw_tap_start(), FALSE};
    gboolean complete = TRUE;
    for (guint i = 0; complete && i < chosen->len; i++) {
        complete = check_spec(&check, solver, chosen->pdata[i], error);
    }
    g_autofree char *stream = pw_tap_finish(&check.tap);
    if (!complete) {
        return PW_ERROR_INPUT;
    }
    fputs(stream, stdout);
    return check.failed && !settings->harness;
}
