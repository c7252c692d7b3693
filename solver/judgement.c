#include "solver/solver.h"

void pw_judgement_free(PwJudgement *judgement)
{
    if (judgement) {
        g_ptr_array_unref(judgement->violations);
        g_free(judgement);
    }
}
