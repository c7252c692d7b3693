/* A finding's folder, findings/ID/ in the run directory: all that is needed to see it and to replay it. */
#pragma once

#include "runner/report/recorder.h"

#define PW_FOLDER_PARENT "findings"
#define PW_FOLDER_REPRO "repro.steps"
#define PW_FOLDER_SCREENSHOT "screenshot.png"

/* The path of the file `name` of the finding `id`, or of its folder if `name` is NULL. */
char *pw_folder_path(const char *run_dir, const char *id, const char *name);

/* Writes the repro of `finding` and each part of `evidence` that is not NULL. Other files stay as they are.
 */
gboolean pw_folder_write(const char *run_dir, const PwFinding *finding, const PwEvidence *evidence,
                         GError **error);

/* Copies `seed` into the folder as "home", unless that is there. A run directory inside the seed is left out.
 * `twin` is NULL, or a finding that has the same seed: its files are linked, to take no more room. */
gboolean pw_folder_seed_home(const char *run_dir, const char *id, const char *seed, const char *twin,
                             GError **error);

/* The names of the files that the folder has. */
char **pw_folder_list(const char *run_dir, const char *id);
