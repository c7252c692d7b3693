/* What pair goals cost on a large model: a simulated program is ripped, and then its pairs are counted and
 * the first of them carried out. */
#include "suites/simulator.h"

#include <stdio.h>
#include <sys/resource.h>

enum {
    CONTROLS = 2200,
    PAIR_STEPS = 100,
};

static double peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

int main(void)
{
    g_autoptr(Simulator) simulator = simulator_new_random(1, CONTROLS);
    g_autoptr(PwModel) model = pw_model_new();
    if (!simulator_walk(simulator, model, PW_CRITERION_RIP, 1, G_MAXUINT, NULL, NULL)) {
        return 1;
    }
    double before = peak_megabytes();
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(GArray) tallies = NULL;
    simulator_walk(simulator, model, PW_CRITERION_PAIRS, 1, simulator->steps + PAIR_STEPS, NULL, &tallies);
    const PwTally *pairs = &g_array_index(tallies, PwTally, tallies->len - 1);
    printf(
        "%d events, %u %s: counted, and %u covered, in %.0f ms; peak memory %.1f MB before and %.1f MB after\n",
        pw_model_n_events(model), pairs->total, pairs->name, pairs->covered,
        g_timer_elapsed(timer, NULL) * 1000, before, peak_megabytes());
    return pairs->covered == 0;
}
