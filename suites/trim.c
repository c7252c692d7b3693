#include "suites/trim.h"

#define HOME_MARK "{home}"

/* Above this many units, two refused cuts of one unit inside mean that the text needs its length. */
#define SHORT_TEXT 12

typedef enum {
    STAGE_EMPTY,
    STAGE_END,    /* bisects how much of the end can go */
    STAGE_START,  /* and how much of the start */
    STAGE_MIDDLE, /* one unit from either of two places in a long text */
    STAGE_INSIDE, /* chunks of halving width */
    STAGE_DONE,
} Stage;

struct PwTrimmer {
    GPtrArray *units; /* char *: the text so far */
    Stage stage;
    guint trials;     /* in this stage */
    guint too_many;   /* while bisecting: the fewest units that are known not to go */
    guint at, width;  /* the last proposal's cut */
    gboolean awaited; /* whether that proposal is still without a verdict */
};

PwTrimmer *pw_trimmer_new(const char *text)
{
    PwTrimmer *trimmer = g_new0(PwTrimmer, 1);
    trimmer->units = g_ptr_array_new_with_free_func(g_free);
    while (*text) {
        const char *next = g_str_has_prefix(text, HOME_MARK) ? text + sizeof HOME_MARK - 1
                                                             : g_utf8_find_next_char(text, NULL);
        g_ptr_array_add(trimmer->units, g_strndup(text, (gsize)(next - text)));
        text = next;
    }
    return trimmer;
}

void pw_trimmer_free(PwTrimmer *trimmer)
{
    if (trimmer) {
        g_ptr_array_unref(trimmer->units);
        g_free(trimmer);
    }
}

static void enter(PwTrimmer *trimmer, Stage stage)
{
    trimmer->stage = stage;
    trimmer->trials = 0;
    trimmer->too_many = trimmer->units->len;
    /* The first and the last unit have been found to be needed by the time that cuts go inside. */
    trimmer->at = 1;
    trimmer->width = MAX(trimmer->units->len / 2, 1);
}

static gboolean choose_inside(PwTrimmer *trimmer)
{
    guint length = trimmer->units->len;
    while (trimmer->width > 0 && trimmer->at + trimmer->width >= length) {
        trimmer->at = 1;
        trimmer->width /= 2;
    }
    return trimmer->width > 0 && trimmer->trials < PW_TRIM_INNER_TRIALS;
}

/* Sets the next cut of this stage, if it has one left. */
static gboolean choose_cut(PwTrimmer *trimmer)
{
    guint length = trimmer->units->len;
    switch (trimmer->stage) {
    case STAGE_EMPTY:
        trimmer->at = 0;
        trimmer->width = length;
        return length > 0 && trimmer->trials == 0;
    case STAGE_END:
        trimmer->width = trimmer->too_many / 2;
        trimmer->at = length - trimmer->width;
        return trimmer->width > 0;
    case STAGE_START:
        /* One unit first: a text that needs its length, or its beginning, then costs one trial. */
        trimmer->at = 0;
        trimmer->width = trimmer->trials == 0 ? 1 : trimmer->too_many / 2;
        return trimmer->too_many > 1;
    case STAGE_MIDDLE:
        trimmer->at = length * (trimmer->trials + 1) / 3;
        trimmer->width = 1;
        return length > SHORT_TEXT;
    case STAGE_INSIDE:
        return choose_inside(trimmer);
    default:
        return FALSE;
    }
}

static void note_refusal(PwTrimmer *trimmer)
{
    trimmer->too_many = trimmer->width;
    trimmer->at += trimmer->width;
    if (trimmer->stage == STAGE_MIDDLE && trimmer->trials == 2) {
        trimmer->stage = STAGE_DONE;
    }
}

char *pw_trimmer_propose(PwTrimmer *trimmer)
{
    if (trimmer->awaited) {
        note_refusal(trimmer);
        trimmer->awaited = FALSE;
    }
    while (!choose_cut(trimmer)) {
        if (trimmer->stage == STAGE_DONE) {
            return NULL;
        }
        enter(trimmer, trimmer->stage + 1);
    }
    trimmer->trials++;
    trimmer->awaited = TRUE;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < trimmer->units->len; i++) {
        if (i < trimmer->at || i >= trimmer->at + trimmer->width) {
            g_string_append(text, trimmer->units->pdata[i]);
        }
    }
    return g_string_free(text, FALSE);
}

void pw_trimmer_accept(PwTrimmer *trimmer)
{
    g_return_if_fail(trimmer->awaited);
    g_ptr_array_remove_range(trimmer->units, trimmer->at, trimmer->width);
    trimmer->too_many -= MIN(trimmer->width, trimmer->too_many);
    trimmer->awaited = FALSE;
    if (trimmer->stage == STAGE_MIDDLE) {
        enter(trimmer, STAGE_INSIDE);
    }
}
