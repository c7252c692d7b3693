/* The spec language: loading specs, and checking states against them. */
#pragma once

#include "capture/state/picture.h"
#include "capture/state/state.h"

/* Parsed and type-checked specs. Once loaded they do not change, so threads can share them. */
typedef struct PwSpecs PwSpecs;

typedef enum {
    PW_SPEC_OBJECT,
    PW_SPEC_RULE,
    PW_SPEC_WARNING,
} PwSpecKind;

typedef struct {
    PwSpecKind kind;
    const char *name;
    const char *title; /* a rule's string, or "" */
    const char *path;
    guint line;
    gboolean imported;     /* its file was only imported; such a rule is not checked by itself */
    gboolean used;         /* an object that is the type of another's variable */
    gboolean temporal;     /* it looks at the event or at other states, so a second look may differ */
    gboolean needs_shapes; /* it cannot be decided without a probe */
} PwSpec;

/* Loads the NULL-terminated `paths`. Imports are looked for beside a file, then under `library_dir`.
 * A bad spec is a PW_ERROR_INPUT whose message has each fault, with its place, its line and a caret. */
PwSpecs *pw_specs_load(const char *const *paths, const char *library_dir, GError **error);

/* The same for one file whose `text`, in UTF-8, is in memory. */
PwSpecs *pw_specs_parse(const char *text, const char *path, const char *library_dir, GError **error);

void pw_specs_free(PwSpecs *specs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwSpecs, pw_specs_free)

guint pw_specs_count(const PwSpecs *specs);
const PwSpec *pw_specs_get(const PwSpecs *specs, guint index);

/* The spec of that name; where files share one, the last file's. Otherwise a PW_ERROR_INPUT that names the
 * nearest. */
const PwSpec *pw_specs_find(const PwSpecs *specs, const char *name, GError **error);

/* One way in which a state breaks a spec. */
typedef struct {
    char *message;   /* one line: the things concerned, each widget's name or text quoted in full */
    char *detail;    /* lines: the clause that fails, with actual and expected values */
    char *subject;   /* tells this violation from the spec's others; the same in every state, run and machine
                        that shows the same defect, so it holds no position, size or index */
    GArray *marks;   /* PwMark */
    GArray *widgets; /* int: the widgets concerned, a shape standing for its owner; the culprit first */
} PwViolation;

typedef enum {
    PW_VERDICT_HOLDS,
    PW_VERDICT_FAILS,
    PW_VERDICT_UNKNOWN, /* a rule that could not be decided; an object that is not true fails, unless it needs
                           shapes and the state has none */
} PwVerdict;

typedef struct {
    PwVerdict verdict;
    gboolean
        applied;    /* FALSE if a rule holds only because its binders, `where` or `implies` matched nothing */
    guint unknowns; /* bindings that could not be decided */
    guint open;     /* of those, the obligations that later states can still decide */
    /* PwViolation; at least one if it fails; an object has one, its nearest miss. The solver shares them with
     * the judgements of equal states, so do not change them. */
    GPtrArray *violations;
} PwJudgement;

void pw_judgement_free(PwJudgement *judgement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwJudgement, pw_judgement_free)

/* Judges the states of one launch, in their order. Not shared between threads. */
typedef struct PwSolver PwSolver;

PwSolver *pw_solver_new(const PwSpecs *specs);

/* Call it before `specs` is freed. */
void pw_solver_free(PwSolver *solver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwSolver, pw_solver_free)

/* Makes `state` the current one, and keeps a reference to it. */
void pw_solver_advance(PwSolver *solver, PwState *state);

/* Judges the current state. Work past the stated limit is a PW_ERROR_INPUT that names the spec. */
PwJudgement *pw_solver_judge(PwSolver *solver, const PwSpec *spec, GError **error);

/* While an obligation in ms or s is open: the event time, in milliseconds since the launch, by which the next
 * one is decided. Otherwise a negative number. Until then the caller should sample the state, not give input.
 */
double pw_solver_open_until(const PwSolver *solver);
