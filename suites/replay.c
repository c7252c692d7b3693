#include "suites/replay.h"

typedef struct {
    PwSource source;
    GPtrArray *steps;
    gboolean lenient;
    guint played, missed;
} Replay;

static PwMove replay_next(PwSource *source, PwOutcome outcome, PwState *state, PwStep **step)
{
    Replay *replay = (Replay *)source;
    replay->missed += outcome == PW_OUTCOME_MISSED;
    if (!state || (replay->missed > 0 && !replay->lenient) || replay->played == replay->steps->len) {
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

PwSource *pw_replay_new(GPtrArray *steps, gboolean lenient)
{
    static const PwSourceMethods methods = {replay_next, replay_free};
    Replay *replay = g_new0(Replay, 1);
    replay->source.methods = &methods;
    replay->steps = g_ptr_array_ref(steps);
    replay->lenient = lenient;
    return &replay->source;
}

gboolean pw_replay_is_complete(const PwSource *source)
{
    return ((const Replay *)source)->missed == 0 && !pw_replay_pending(source);
}

const PwStep *pw_replay_pending(const PwSource *source)
{
    const Replay *replay = (const Replay *)source;
    return replay->played < replay->steps->len ? g_ptr_array_index(replay->steps, replay->played) : NULL;
}
