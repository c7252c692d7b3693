#include "runner/report/phrase.h"

#include "base/printable.h"
#include "runner/report/folder.h"

#include <string.h>

char *pw_phrase_count(guint count, const char *noun)
{
    return g_strdup_printf("%u %s%s", count, noun, count == 1 ? "" : "s");
}

char *pw_phrase_work(const PwRecord *record)
{
    g_autofree char *events = pw_phrase_count(record->events, "event");
    g_autofree char *states = pw_phrase_count(record->states, "state");
    return g_strdup_printf("%s, %s, %u launch%s", events, states, record->launches,
                           record->launches == 1 ? "" : "es");
}

char *pw_phrase_file(const PwRecord *record, const PwFinding *finding, const char *name)
{
    return pw_record_has_file(record, finding->id, name)
               ? pw_folder_path(record->directory, finding->id, name)
               : NULL;
}

char *pw_phrase_shell_word(const char *word)
{
    gboolean is_plain = *word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./:=@_")];
    return is_plain ? g_strdup(word) : g_shell_quote(word);
}

char *pw_phrase_replay(const PwRecord *record, const PwFinding *finding)
{
    g_autofree char *repro = pw_phrase_file(record, finding, PW_FOLDER_REPRO);
    if (!repro) {
        return NULL;
    }
    GString *command = g_string_new("panewalk play ");
    for (char **option = record->play_options; *option; option++) {
        g_autofree char *word = pw_phrase_shell_word(*option);
        g_string_append_printf(command, "%s ", word);
    }
    g_autofree char *word = pw_phrase_shell_word(repro);
    g_string_append_printf(command, "%s%s", *repro == '-' ? "./" : "", word);
    return g_string_free(command, FALSE);
}

char **pw_phrase_lines(const char *text)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(text ? text : ""));
    return g_strsplit(trimmed, "\n", -1);
}

char *pw_phrase_fit(const char *text, guint columns)
{
    g_autofree char *line = pw_printable_line(text);
    const char *cut = line;
    guint used = 0;
    for (const char *p = line; *p; p = g_utf8_next_char(p)) {
        if (used < columns) {
            cut = p;
        }
        /* A combining mark counts too, or a heap of them would have no limit. */
        used += 1 + g_unichar_iswide(g_utf8_get_char(p));
        if (used > columns) {
            return g_strdup_printf("%.*s…", (int)(cut - line), line);
        }
    }
    return g_steal_pointer(&line);
}
