/* Weave scripts: which spec is to be checked at which function. docs/weaver.md has the format. */
#pragma once

#include "runner/process/function_name.h"
#include "solver/solver.h"

/* One spec, at the entry or the exit of one function. */
typedef struct {
    guint32 point;      /* as the probe protocol numbers them */
    gboolean immediate; /* the state at rest does not count */
    const PwSpec *spec;
    char *moment;    /* such as "after save" */
    char *name;      /* of its test point */
    char *unreached; /* what its test point says if no call was seen */
    char *place;     /* FILE:LINE */
} PwAdvice;

typedef struct {
    GPtrArray *functions; /* PwFunctionName */
    GPtrArray *advices;   /* PwAdvice */
} PwWeave;

/* Reads the scripts at `paths` (char *), which name `specs`. A bad one is a PW_ERROR_INPUT. */
PwWeave *pw_weave_load(const GPtrArray *paths, const PwSpecs *specs, GError **error);
void pw_weave_free(PwWeave *weave);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwWeave, pw_weave_free)

/* The value of PW_PROTOCOL_WEAVE; NULL if nothing is woven. */
char *pw_weave_format(const PwWeave *weave);

static inline gboolean pw_advice_is_at_exit(const PwAdvice *advice)
{
    return advice->point % 2 != 0;
}
