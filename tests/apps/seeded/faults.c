#include "faults.h"

typedef struct {
    const char *name;
    const char *kind;
    const char *function;
    int steps;
    const char *set; /* "tuning", or "held-out" if it was written after the strategy was fixed */
} Fault;

static const Fault FAULTS[] = {
    {"pair_in_window", "crash", "on_word_count", 4, "tuning"},
    {"pair_across_dialog", "crash", "on_undo", 5, "tuning"},
    {"triple", "crash", "on_paste_item", 6, "tuning"},
    {"lone_quote", "crash", "on_filter", 3, "tuning"},
    {"long_name", "crash", "set_name", 4, "tuning"},
    {"zero_hang", "hang", "count_lines", 4, "tuning"},
    {"mode", "crash", "on_reindex", 4, "tuning"},
    {"late", "crash", "finish_backup", 2, "tuning"},
    {"worker_thread", "crash", "check_spelling", 3, "tuning"},
    {"context_menu", "critical", "gtk_list_store_swap", 3, "tuning"},
    {"slider_extreme", "crash", "on_zoom", 2, "tuning"},
    {"canvas", "crash", "erase_last_mark", 3, "tuning"},
    {"stale_pair", "crash", "forget_search", 4, "held-out"},
    {"stale_triple", "crash", "delete_selection", 6, "held-out"},
    {"odd_text", "crash", "write_header", 3, "held-out"},
    {"resize", "crash", "draw_grid", 2, "held-out"},
    {"row_in_mode", "crash", "remove_row", 5, "held-out"},
    {"primed_hang", "hang", "count_screen_lines", 5, "held-out"},
};

static const Fault *armed_fault;

static const Fault *find(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(FAULTS); i++) {
        if (g_str_equal(FAULTS[i].name, name)) {
            return &FAULTS[i];
        }
    }
    return NULL;
}

gboolean arm_fault(const char *name)
{
    armed_fault = find(name);
    return armed_fault != NULL;
}

gboolean armed(const char *name)
{
    const Fault *fault = find(name);
    g_assert(fault);
    return fault == armed_fault;
}

void list_faults(void)
{
    for (const Fault *fault = FAULTS; fault < FAULTS + G_N_ELEMENTS(FAULTS); fault++) {
        g_print("%s\t%s\t%s\t%d\t%s\n", fault->name, fault->kind, fault->function, fault->steps, fault->set);
    }
}
