/* The candidates of a query's variables in one state, and the indexes over them. */
#pragma once

#include "solver/eval.h"
#include "solver/query.h"

/* For `window`: things of any window. */
#define PW_ANY_WINDOW (-2)

typedef struct {
    int thing;
    PwTruth truth; /* of the filters on its variable */
} PwCandidate;

typedef struct PwIndex PwIndex;

typedef struct {
    const PwQuery *query;
    GPtrArray *candidates;               /* for each variable, a GArray of PwCandidate */
    PwIndex **indexes;                   /* for each key; made on first use */
    gboolean hopeless;                   /* a variable that must be bound has no candidate */
    guint8 order[PW_SPEC_MAX_VARIABLES]; /* the variables, in the order of the search */
} PwDomains;

/* The things (int) of `type` in the current state. */
const GArray *pw_things_of_type(PwEval *eval, const PwType *type);

/* The things in `window` whose filters give at least `floor`. */
PwDomains *pw_domains_new(PwEval *eval, const PwQuery *query, int window, PwTruth floor);
void pw_domains_free(PwDomains *domains);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwDomains, pw_domains_free)

/* Replaces the candidates of `variable`. */
void pw_domains_replace(PwDomains *domains, guint variable, GArray *candidates_taken);

/* Visits the place of each candidate of `variable` that the indexes cannot rule out, given the variables in
 * `bound`. With `floor` PW_TRUE they also rule out those that leave a clause unknown. */
gboolean pw_domains_visit(PwDomains *domains, PwEval *eval, guint variable, PwSlots bound, PwTruth floor,
                          PwVisitor visitor, gpointer data);

/* Whether an access is likely to leave only a few candidates. */
gboolean pw_access_is_tight(const PwAccess *access);
