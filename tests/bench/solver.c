/* Times the solver on one state. usage: bench_solver LIBRARY_DIR STATE SPEC...
 * Prints, in microseconds of processor time, a line "NAME TIME VERDICT" for each spec, then "total TIME" for
 * a state that is new to the solver, and "again TIME" for one that it has judged before. */
#include "solver/solver.h"
#include "capture/state/json.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

#define MIN_ROUNDS 30
#define MAX_ROUNDS 300
#define ENOUGH_MICROSECONDS 400000

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

typedef struct {
    double least;
    const char *verdict;
} Timing;

/* Judges every spec that was asked for. Returns the time of it all, or NAN. */
static double judge_all(PwSolver *solver, const PwSpecs *specs, PwState *state, Timing *timings,
                        GError **error)
{
    static const char *const verdicts[] = {"holds", "fails", "unknown"};
    double start = now();
    pw_solver_advance(solver, state);
    for (guint i = 0; i < pw_specs_count(specs); i++) {
        const PwSpec *spec = pw_specs_get(specs, i);
        if (spec->imported || spec->used) {
            continue;
        }
        double before = timings ? now() : 0;
        g_autoptr(PwJudgement) judgement = pw_solver_judge(solver, spec, error);
        if (!judgement) {
            return NAN;
        }
        if (timings) {
            double took = now() - before;
            timings[i] = (Timing){timings[i].verdict ? MIN(timings[i].least, took) : took,
                                  verdicts[judgement->verdict]};
        }
    }
    return now() - start;
}

/* The least time of several rounds is the one that other processes disturbed least. */
static gboolean measure(const PwSpecs *specs, PwState *state, GError **error)
{
    g_autofree Timing *timings = g_new0(Timing, pw_specs_count(specs));
    double total = INFINITY;
    double again = INFINITY;
    double start = now();
    for (int round = 0; round < MIN_ROUNDS || (round < MAX_ROUNDS && now() - start < ENOUGH_MICROSECONDS);
         round++) {
        g_autoptr(PwSolver) solver = pw_solver_new(specs);
        total = fmin(total, judge_all(solver, specs, state, timings, error));
        if (*error) {
            return FALSE;
        }
        again = fmin(again, judge_all(solver, specs, state, NULL, error));
    }
    for (guint i = 0; i < pw_specs_count(specs); i++) {
        if (timings[i].verdict) {
            printf("%s %.0f %s\n", pw_specs_get(specs, i)->name, timings[i].least, timings[i].verdict);
        }
    }
    printf("total %.0f\nagain %.0f\n", total, again);
    return TRUE;
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        fputs("usage: bench_solver LIBRARY_DIR STATE SPEC...\n", stderr);
        return 2;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(PwSpecs) specs = pw_specs_load((const char *const *)argv + 3, argv[1], &error);
    g_autoptr(PwState) state = specs ? pw_state_load(argv[2], &error) : NULL;
    if (!state || !measure(specs, state, &error)) {
        fprintf(stderr, "bench_solver: %s\n", error->message);
        return 2;
    }
    return 0;
}
