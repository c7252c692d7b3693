#include "solver/source.h"

#include "base/printable.h"
#include "base/spelling.h"
#include "base/textfile.h"

#include <string.h>

#define FAULTS_SHOWN 20
#define LONGEST_QUOTE 400

char *pw_span_text(PwSpan span)
{
    g_autoptr(GString) out = g_string_new(NULL);
    const char *end = span.source->text + span.end;
    const char *p = span.source->text + span.start;
    for (char quote = 0; p < end && out->len < LONGEST_QUOTE; p++) {
        if (!quote && p[0] == '/' && p[1] == '/') {
            p = strchrnul(p, '\n') - 1;
        } else if (!quote && g_ascii_isspace(*p)) {
            g_string_append(out, g_str_has_suffix(out->str, " ") ? "" : " ");
        } else if (quote && *p == '\\') {
            g_string_append_len(out, p++, 2);
        } else {
            if (*p == quote) {
                quote = 0;
            } else if (!quote && (*p == '\'' || *p == '"')) {
                quote = *p;
            }
            g_string_append_c(out, *p);
        }
    }
    g_string_append(out, p < end ? "…" : "");
    return pw_printable_line(out->str);
}

gboolean pw_faults_full(const PwFaults *faults)
{
    return faults->count >= FAULTS_SHOWN;
}

void pw_faults_add(PwFaults *faults, PwSpan span, const char *format, ...)
{
    if (faults->count == FAULTS_SHOWN) {
        g_string_append(faults->text, "\nmore faults follow");
    }
    if (faults->count++ >= FAULTS_SHOWN) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *shown = pw_printable_line(message);
    g_autofree char *fault =
        pw_textfile_point(span.source->path, span.source->text, span.start, span.end - span.start, shown);
    g_string_append_printf(faults->text, "%s%s", faults->text->len ? "\n" : "", fault);
}

void pw_faults_suggest(PwFaults *faults, PwSpan span, const char *message, const char *word, GPtrArray *names)
{
    g_ptr_array_add(names, NULL);
    const char *nearest =
        pw_faults_full(faults) ? NULL : pw_spelling_nearest(word, (const char *const *)names->pdata);
    if (nearest && strcmp(nearest, word) != 0) {
        pw_faults_add(faults, span, "%s; did you mean '%s'?", message, nearest);
    } else {
        pw_faults_add(faults, span, "%s", message);
    }
}
