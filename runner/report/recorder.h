/* The record of a run. It owns the run directory, writes what it is told to the journal, shows progress, and
 * at the end makes every report from the journal alone. Threads can share it. */
#pragma once

#include "capture/state/picture.h"
#include "capture/state/state.h"
#include "runner/journal/finding.h"
#include "runner/settings/settings.h"

typedef struct PwRecorder PwRecorder;

typedef enum {
    PW_TEST_PASSED,
    PW_TEST_FAILED, /* because of a finding, which has the details */
    PW_TEST_SKIPPED,
} PwTestResult;

/* What a finding's folder holds beside its repro. Anything may be NULL. */
typedef struct {
    const PwPicture *picture;
    const GArray *marks; /* PwMark */
    const PwState *state;
    const char *log;
    const char *backtrace;
} PwEvidence;

/* How much of something was covered, such as "events" or "windows". */
typedef struct {
    const char *name;
    guint covered, total;
    const char *const *left; /* NULL, or names of what was not covered, each with its reason */
} PwCoverage;

/* Claims and locks `settings->out`, and clears it of an earlier run. A directory in use, or one that has
 * other content and that panewalk did not make, is a PW_ERROR_INPUT. `command` is "run" or "play". */
PwRecorder *pw_recorder_open(const char *command, const PwSettings *settings, GError **error);

void pw_recorder_launch(PwRecorder *recorder, guint worker);

/* A step that was carried out. `is_event`: it gave input. */
void pw_recorder_step(PwRecorder *recorder, guint worker, const char *step, gboolean is_event);

/* A state that the run has not seen before, with the name of its topmost window. */
void pw_recorder_state(PwRecorder *recorder, const char *window);

/* A finding. A later call with the same id replaces it; so does later `evidence`, unless that is NULL. */
void pw_recorder_finding(PwRecorder *recorder, const PwFinding *finding, const PwEvidence *evidence);

/* A test point that is not a finding: a script, a rule, an oracle. `comment` may be NULL, except for a skip.
 */
void pw_recorder_test(PwRecorder *recorder, const char *name, PwTestResult result, const char *comment);

/* A later call with the same name replaces it. */
void pw_recorder_coverage(PwRecorder *recorder, const PwCoverage *coverage);

/* Something that the user should know, and that is no verdict. The same text is kept once. */
void pw_recorder_note(PwRecorder *recorder, const char *text);

/* Adds to the run directory's log of the program's output, up to a stated size. */
void pw_recorder_output(PwRecorder *recorder, const char *text);

/* FALSE, with a PW_ERROR_UNTESTED, once something could not be written. */
gboolean pw_recorder_check(PwRecorder *recorder, GError **error);

/* Ends the run, writes the reports and frees the recorder. `failure`, unless NULL, is why the run could not
 * be carried out; `interrupted` is the signal that cut it short, or 0. Returns the exit status. */
int pw_recorder_close(PwRecorder *recorder, const GError *failure, int interrupted);
