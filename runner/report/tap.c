/* The consumers disagree on escapes, block scalars and bare list items, so none is used: a name has no "#",
 * and each YAML value is a quoted string on the line of its key. */
#include "runner/report/reports.h"

#include "base/printable.h"
#include "runner/report/folder.h"
#include "runner/report/phrase.h"
#include "runner/report/verdict.h"

#define MAX_NAME 300
#define MAX_VALUE 8000 /* characters; prove's YAML reader gives up on very long strings */
#define MAX_LINES 40
#define MAX_STEPS 200

typedef struct {
    GString *out;
    guint points;
} Tap;

static void append_name(GString *out, const char *text)
{
    g_autofree char *line = pw_phrase_fit(text, MAX_NAME);
    g_autoptr(GString) name = g_string_new(g_strstrip(line));
    g_string_replace(name, "#", "＃", 0);
    g_string_append(out, name->str);
}

/* `directive` is "SKIP" or "TODO", with its `reason`; or NULL. */
static void add_point(Tap *tap, gboolean ok, const char *name, const char *directive, const char *reason)
{
    g_string_append_printf(tap->out, "%sok %u - ", ok ? "" : "not ", ++tap->points);
    append_name(tap->out, name);
    if (directive) {
        g_string_append_printf(tap->out, " # %s ", directive);
        append_name(tap->out, reason);
    }
    g_string_append_c(tap->out, '\n');
}

static void add_comment(Tap *tap, const char *label, const char *text)
{
    g_auto(GStrv) lines = pw_phrase_lines(text);
    for (char **line = lines; *line; line++) {
        g_autofree char *shown = pw_printable_line(*line);
        g_string_append_printf(tap->out, "# %s%s\n", line == lines ? label : "  ", shown);
    }
}

static void add_field(Tap *tap, const char *key, const char *value)
{
    if (!value) {
        return;
    }
    g_autofree char *cut = NULL;
    if (g_utf8_strlen(value, -1) > MAX_VALUE) {
        cut = g_strdup_printf("%.*s…", (int)(g_utf8_offset_to_pointer(value, MAX_VALUE) - value), value);
    }
    g_string_append_printf(tap->out, "  %s: ", key);
    pw_printable_quote(tap->out, cut ? cut : value);
    g_string_append_c(tap->out, '\n');
}

static void add_list(Tap *tap, const char *key, const char *item_key, char **items, guint limit)
{
    guint count = g_strv_length(items);
    if (count) {
        g_string_append_printf(tap->out, "  %s:\n", key);
    }
    g_autofree char *item = g_strconcat("  - ", item_key, NULL);
    for (guint i = 0; i < MIN(count, limit); i++) {
        add_field(tap, item, items[i]);
    }
    if (count > limit) {
        g_string_append_printf(tap->out, "    - more: \"%u\"\n", count - limit);
    }
}

static void add_finding(Tap *tap, const PwRecord *record, const PwFinding *finding)
{
    const char *excuse = pw_verdict_excuse(record, finding);
    g_autofree char *name =
        g_strdup_printf("%s %s: %s", pw_finding_topic(finding), finding->id, finding->message);
    g_autofree char *seen = g_strdup_printf("%u", finding->seen);
    g_autofree char *replay = pw_phrase_replay(record, finding);
    g_autofree char *screenshot = pw_phrase_file(record, finding, PW_FOLDER_SCREENSHOT);
    g_auto(GStrv) detail = pw_phrase_lines(finding->detail);

    add_point(tap, FALSE, name, excuse ? "TODO" : NULL, excuse);
    g_string_append(tap->out, "  ---\n");
    add_field(tap, "id", finding->id);
    add_field(tap, "kind", pw_finding_kind_name(finding->kind));
    add_field(tap, "severity", pw_severity_name(finding->severity));
    add_field(tap, "status", pw_finding_status_name(finding->status));
    add_field(tap, "rule", finding->rule);
    add_field(tap, "message", finding->message);
    add_field(tap, "test", finding->test);
    add_field(tap, "setting", finding->setting);
    add_field(tap, "seen", seen);
    add_list(tap, "steps", "step", finding->steps, MAX_STEPS);
    add_list(tap, "detail", "line", detail, MAX_LINES);
    add_field(tap, "screenshot", screenshot);
    add_field(tap, "replay", replay);
    g_string_append(tap->out, "  ...\n");
}

static void add_test(Tap *tap, const PwRecord *record, const PwRecordedTest *test)
{
    if (test->result == PW_TEST_SKIPPED) {
        add_point(tap, TRUE, test->name, "SKIP", test->comment ? test->comment : "not checked");
        return;
    }
    gboolean is_excused = test->result == PW_TEST_FAILED && !pw_verdict_test_fails(record, test);
    add_point(tap, test->result == PW_TEST_PASSED, test->name, is_excused ? "TODO" : NULL,
              "its findings do not fail the run");
    add_comment(tap, "", test->comment);
}

static void add_coverage(Tap *tap, const PwRecordedCoverage *coverage)
{
    g_autofree char *counts =
        g_strdup_printf("%u of %u %s", coverage->covered, coverage->total, coverage->name);
    add_comment(tap, "covered ", counts);
    if (coverage->covered >= coverage->total) {
        return;
    }
    g_autofree char *name = g_strdup_printf("the remaining %s", coverage->name);
    g_autofree char *reason =
        g_strdup_printf("%u of %u not covered", coverage->total - coverage->covered, coverage->total);
    add_point(tap, TRUE, name, "SKIP", reason);
    if (coverage->left[0]) {
        g_string_append(tap->out, "  ---\n");
        add_list(tap, "left", "name", coverage->left, MAX_LINES);
        g_string_append(tap->out, "  ...\n");
    }
}

/* A point and not "Bail out!", which would stop the harness's other tests too. */
static void add_ending(Tap *tap, const PwRecord *record)
{
    g_autofree char *shortfall = pw_verdict_shortfall(record);
    g_auto(GStrv) lines = pw_phrase_lines(shortfall);
    if (shortfall) {
        g_autofree char *name = g_strconcat("not carried out: ", lines[0], NULL);
        add_point(tap, FALSE, name, NULL, NULL);
    } else {
        add_point(tap, TRUE, "the run was carried out", NULL, NULL);
    }
    if (g_strv_length(lines) > 1) {
        g_string_append(tap->out, "  ---\n");
        add_list(tap, "reason", "line", lines, MAX_LINES);
        g_string_append(tap->out, "  ...\n");
    }
    g_autofree char *work = pw_phrase_work(record);
    g_string_append_printf(tap->out, "# %s in %.1f s\n", work, record->seconds);
}

char *pw_report_tap(const PwRecord *record)
{
    Tap tap = {.out = g_string_new("TAP version 13\n")};
    if (pw_verdict_outcome(record) == PW_OUTCOME_UNAVAILABLE) {
        g_string_append(tap.out, "1..0 # SKIP ");
        append_name(tap.out, record->failure);
        return g_string_free(g_string_append_c(tap.out, '\n'), FALSE);
    }
    gssize plan_at = (gssize)tap.out->len;
    g_autoptr(GPtrArray) findings = pw_verdict_rank(record);
    for (guint i = 0; i < findings->len; i++) {
        add_finding(&tap, record, findings->pdata[i]);
    }
    for (guint i = 0; i < record->tests->len; i++) {
        add_test(&tap, record, record->tests->pdata[i]);
    }
    for (guint i = 0; i < record->coverage->len; i++) {
        add_coverage(&tap, record->coverage->pdata[i]);
    }
    const char *note = NULL;
    json_t *present = NULL;
    json_object_foreach (record->notes, note, present) {
        add_comment(&tap, "note: ", note);
    }
    add_ending(&tap, record);
    /* The plan goes first, because meson passes a stream that was cut off before it. */
    g_autofree char *plan = g_strdup_printf("1..%u\n", tap.points);
    return g_string_free(g_string_insert(tap.out, plan_at, plan), FALSE);
}
