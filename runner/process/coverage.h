/* Code coverage of a program that GCC has built with --coverage. With `settings->coverage`, every launch
 * leaves its counts with its desktop, however it ends. This adds them up. */
#pragma once

#include "runner/desktop/desktop.h"

/* In the folder of a desktop. */
#define PW_COVERAGE_FOLDER "coverage"

typedef struct PwCoverage PwCoverage;

typedef struct {
    guint hit, found;
} PwCoverageCount;

typedef struct {
    PwCoverageCount lines, branches, functions;
} PwCoverageTotals;

PwCoverage *pw_coverage_new(void);
void pw_coverage_free(PwCoverage *coverage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwCoverage, pw_coverage_free)

/* Takes over the counts that `desktop` has. Call it from any thread, when the desktop has no launch and
 * before it is freed. */
gboolean pw_coverage_collect(PwCoverage *coverage, const PwDesktop *desktop, GError **error);

/* Writes the lcov file `path`. With no counts at all it is a PW_ERROR_UNTESTED that says how to build. */
gboolean pw_coverage_write(PwCoverage *coverage, const char *path, PwCoverageTotals *totals, GError **error);

/* Such as "41 of 50 lines (82%), 9 of 16 branches (56%), 7 of 7 functions (100%)". */
char *pw_coverage_describe(const PwCoverageTotals *totals);
