/* A sighting: one occurrence of a crash or a defect, and what makes two occurrences the same finding. */
#pragma once

#include "runner/journal/finding.h"
#include "runner/process/launch.h"
#include "solver/solver.h"

typedef struct {
    PwFindingKind kind;
    PwSeverity severity;
    guint64 signature;  /* the same for every sighting of one fault in this run; it may rest on addresses */
    guint64 identity;   /* the same in every run and build; the finding's id comes from it */
    gboolean nameless;  /* the program is stripped, so the id and the message need the last step too */
    gboolean observer;  /* it arose while panewalk was reading the program */
    const PwSpec *spec; /* or NULL */
    char *message;
    char *detail;   /* or NULL */
    GArray *marks;  /* PwMark; or NULL for the target of the last step */
    PwState *state; /* in which it was seen; or NULL for the last one that was read */
} PwSighting;

PwSighting *pw_sighting_of_crash(const PwCrash *crash);

/* `frames` (PwFrame) may be NULL. `step` is the line of the step that the program did not get over. */
PwSighting *pw_sighting_of_hang(const GPtrArray *frames, const char *step);

PwSighting *pw_sighting_of_notice(const PwNotice *notice);
PwSighting *pw_sighting_of_violation(const PwSpec *spec, const PwViolation *violation);

/* A step of the script `path` could not be carried out, or did not find what it expects. */
PwSighting *pw_sighting_of_miss(const char *path, const PwStep *step, const char *why);

PwSighting *pw_sighting_copy(const PwSighting *sighting);
void pw_sighting_free(PwSighting *sighting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwSighting, pw_sighting_free)

/* An empty array that owns its sightings. */
GPtrArray *pw_sightings_new(void);

/* Whether it ends the launch. */
static inline gboolean pw_sighting_is_fatal(const PwSighting *sighting)
{
    return sighting->kind == PW_FINDING_CRASH || sighting->kind == PW_FINDING_HANG;
}
