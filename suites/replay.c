#include "suites/replay.h"

typedef struct {
    PwSource source;
    GPtrArray *steps;
    guint played;
} Replay;

static PwMove replay_next(PwSource *source, PwOutcome outcome, G_GNUC_UNUSED PwState *state, PwStep **step)
{
    Replay *replay = (Replay *)source;
    if ((outcome != PW_OUTCOME_LAUNCHED && outcome != PW_OUTCOME_DONE) ||
        replay->played == replay->steps->len) {
        return PW_MOVE_DONE;
    }
    *step = pw_step_ref(g_ptr_array_index(replay->steps, replay->played++));
    return PW_MOVE_STEP;
}

static void replay_free(PwSource *source)
{
    Replay *replay = (Replay *)source;
    g_ptr_array_unref(replay->steps);
    g_free(replay);
}

PwSource *pw_replay_new(GPtrArray *steps)
{
    static const PwSourceMethods methods = {replay_next, replay_free};
    Replay *replay = g_new0(Replay, 1);
    replay->source.methods = &methods;
    replay->steps = g_ptr_array_ref(steps);
    return &replay->source;
}
