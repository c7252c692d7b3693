/* The known file: the findings that a project has accepted for now, an id a line. See docs/results.md. */
#pragma once

#include "runner/journal/finding.h"

#define PW_KNOWN_DEFAULT_PATH "panewalk.known"

typedef struct PwKnown PwKnown;

/* A file that lists nothing. */
PwKnown *pw_known_new(void);

/* A file that is missing, damaged or of another version is a PW_ERROR_INPUT with its path and line. */
PwKnown *pw_known_load(const char *path, GError **error);

void pw_known_free(PwKnown *known);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwKnown, pw_known_free)

/* `known` may be NULL, which lists nothing. Threads can share it while none adds to it. */
gboolean pw_known_has(const PwKnown *known, const char *id);

/* The ids, sorted. Free them with g_strfreev(). */
char **pw_known_ids(const PwKnown *known);

/* Lists `finding`, with its message as the comment. FALSE, and no change, if it was listed before. */
gboolean pw_known_add(PwKnown *known, const PwFinding *finding);

/* The file's text: sorted by id, with each comment still beside or above its id. */
char *pw_known_format(const PwKnown *known);
