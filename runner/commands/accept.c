/* panewalk accept RUN_DIR [ID...]: lists a run's findings in the known file. */
#include "runner/commands/commands.h"

#include "base/error.h"
#include "base/printable.h"
#include "base/spelling.h"
#include "runner/journal/journal.h"
#include "runner/journal/known.h"
#include "runner/report/phrase.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static gboolean refuse_id(const PwRecord *record, const char *run_dir, const char *id, GError **error)
{
    g_autofree const char **ids = (const char **)g_hash_table_get_keys_as_array(record->findings, NULL);
    g_autofree char *shown = pw_printable_line(id);
    const char *nearest = pw_spelling_nearest(shown, ids);
    if (nearest) {
        return pw_error_set(error, PW_ERROR_INPUT, "%s has no finding %s; did you mean %s?", run_dir, shown,
                            nearest);
    }
    return pw_error_set(error, PW_ERROR_INPUT, "%s has no finding %s; its results.json lists them", run_dir,
                        shown);
}

/* The findings (PwFinding, borrowed) that the operands after the first name; all, if there are none. */
static GPtrArray *choose(const PwRecord *record, const GPtrArray *operands, GError **error)
{
    if (operands->len == 1) {
        return pw_record_list_findings(record);
    }
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (guint i = 1; i < operands->len; i++) {
        g_autofree char *id = g_ascii_strdown(operands->pdata[i], -1);
        PwFinding *finding = g_hash_table_lookup(record->findings, id);
        if (!finding) {
            refuse_id(record, operands->pdata[0], id, error);
            return NULL;
        }
        g_ptr_array_add(chosen, finding);
    }
    return g_steal_pointer(&chosen);
}

/* Replaces the file in one move. A link stays a link, and the file keeps its permissions. */
static gboolean save(const PwKnown *known, const char *path, GError **error)
{
    g_autofree char *text = pw_known_format(known);
    g_autofree char *real = realpath(path, NULL);
    struct stat info;
    int mode = stat(path, &info) == 0 ? (int)(info.st_mode & ACCESSPERMS) : 0666;
    g_autoptr(GError) cause = NULL;
    return g_file_set_contents_full(real ? real : path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, mode,
                                    &cause) ||
           pw_error_set(error, PW_ERROR_INPUT, "cannot write %s: %s", path, cause->message);
}

int pw_command_accept(const PwSettings *settings, GError **error)
{
    if (settings->operands->len == 0) {
        pw_error_set(error, PW_ERROR_INPUT, "name the run directory, as in: panewalk accept panewalk-out");
        return PW_ERROR_INPUT;
    }
    const char *path = settings->known ? settings->known : PW_KNOWN_DEFAULT_PATH;
    g_autoptr(PwRecord) record = pw_journal_read(settings->operands->pdata[0], error);
    g_autoptr(GPtrArray) chosen = record ? choose(record, settings->operands, error) : NULL;
    if (!chosen) {
        return PW_ERROR_INPUT;
    }
    gboolean exists = g_file_test(path, G_FILE_TEST_EXISTS);
    g_autoptr(PwKnown) known = exists ? pw_known_load(path, error) : pw_known_new();
    if (!known) {
        return PW_ERROR_INPUT;
    }
    guint added = 0;
    for (guint i = 0; i < chosen->len; i++) {
        added += pw_known_add(known, chosen->pdata[i]);
    }
    if ((added || !exists) && !save(known, path, error)) {
        return PW_ERROR_INPUT;
    }
    g_auto(GStrv) ids = pw_known_ids(known);
    g_autofree char *count = pw_phrase_count(added, "finding");
    g_autofree char *word = pw_phrase_shell_word(path);
    printf("Added %s to %s, which now lists %u. Runs read it with --known %s\n", count, path,
           g_strv_length(ids), word);
    return 0;
}
