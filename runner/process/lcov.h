/* Adding up gcov's reports, and writing the sums in lcov's format. */
#pragma once

#include "runner/process/coverage.h"

typedef struct PwLcov PwLcov;

PwLcov *pw_lcov_new(void);
void pw_lcov_free(PwLcov *sums);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwLcov, pw_lcov_free)

/* Adds what `gcov --json-format --stdout --branch-probabilities` has printed, but for the system's headers.
 */
gboolean pw_lcov_add(PwLcov *sums, const char *report, GError **error);

/* The text of an lcov file, in an order that does not depend on that of the reports. */
char *pw_lcov_format(const PwLcov *sums, PwCoverageTotals *totals);
