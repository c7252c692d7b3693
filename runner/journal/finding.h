/* A finding: one crash or defect, however often it was seen. */
#pragma once

#include <glib.h>

typedef enum {
    PW_FINDING_CRASH,
    PW_FINDING_HANG,
    PW_FINDING_EXCEPTION,
    PW_FINDING_CRITICAL,
    PW_FINDING_SPEC,
    PW_FINDING_EXPECTATION,
} PwFindingKind;

typedef enum {
    PW_SEVERITY_ERROR,
    PW_SEVERITY_WARNING,
} PwSeverity;

typedef enum {
    PW_STATUS_UNCONFIRMED, /* not replayed */
    PW_STATUS_CONFIRMED,   /* replayed from a fresh start */
    PW_STATUS_FLAKY,       /* seen, but did not replay */
    PW_STATUS_KNOWN,
    PW_STATUS_OBSERVER, /* it needs panewalk's own observing */
} PwFindingStatus;

typedef struct {
    char *id; /* eight hexadecimal digits */
    PwFindingKind kind;
    PwSeverity severity;
    PwFindingStatus status;
    char *rule;    /* of a spec finding; otherwise NULL */
    char *message; /* one line */
    char *detail;  /* lines: a backtrace, a failed clause, what was there instead; or NULL */
    char *test;    /* the test that showed it first, such as a script's path; or NULL */
    char *setting; /* the locale, font size and screen that showed it, unless they are the default; or NULL */
    char *header;  /* the `app` and `option` lines of its repro */
    char **steps;  /* the other lines of its repro */
    guint seen;    /* how often */
    guint event;   /* how many events the run had made when it was first seen */
    double seconds; /* and how long it had taken */
} PwFinding;

PwFinding *pw_finding_copy(const PwFinding *finding);
void pw_finding_free(PwFinding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwFinding, pw_finding_free)
