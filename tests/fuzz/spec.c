/* libFuzzer's target for the spec reader. A spec that loads is also judged, on two small states. */
#include "capture/state/trace.h"
#include "solver/solver.h"

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    g_autoptr(PwSpecs) specs = pw_specs_parse(text, "/nonexistent/fuzz.spec", NULL, NULL);
    if (!specs) {
        return 0;
    }
    g_autoptr(PwState) state = pw_state_from_trace(
        "rectangle(0,0,80,30); textrect(30,7,20,16,'OK'); line(0,40,80,40); triangle(1,1,9,1,5,8);", "",
        NULL);
    state->has_widgets = TRUE;
    state->event.action = "click";
    pw_state_add_widget(state, PW_ROLE_WINDOW, PW_NO_WIDGET)->handle = 1;
    pw_state_add_widget(state, PW_ROLE_BUTTON, 0)->handle = 2;
    pw_state_shape(state, 1)->widget = 1;
    pw_state_link(state);
    g_autoptr(PwSolver) solver = pw_solver_new(specs);
    for (int round = 0; round < 2; round++) {
        pw_solver_advance(solver, state);
        for (guint i = 0; i < pw_specs_count(specs); i++) {
            pw_judgement_free(pw_solver_judge(solver, pw_specs_get(specs, i), NULL));
        }
    }
    return 0;
}
