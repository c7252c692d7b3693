/* Planning, as far as it does not depend on a state: conditions become queries, each a set of variables and
 * a list of clauses that must all hold, with the ways in which an index can find a variable's candidates. */
#pragma once

#include "solver/syntax.h"

typedef enum {
    PW_CLAUSE_FILTER, /* about one variable alone: it thins out that one's candidates before the search */
    PW_CLAUSE_JOIN,   /* tested as soon as its variables are bound */
    PW_CLAUSE_LAST,   /* costly: tested when all else holds */
} PwClauseStage;

typedef struct {
    const PwNode *node;
    gboolean negated;
    gboolean implied; /* it follows from another clause, and can be tested sooner */
    PwClauseStage stage;
} PwClause;

typedef enum {
    PW_KEY_VALUE, /* a number, string or thing */
    PW_KEY_OWNER, /* the place of a thing's widget in the tree */
    PW_KEY_BOX,
} PwKeyKind;

/* What the candidates of a variable can be indexed by. */
typedef struct {
    guint variable;     /* its place in the query */
    const PwNode *node; /* it uses that variable alone */
    PwKeyKind kind;
} PwKey;

/* A clause `key op probe`, or `probe op key` if `swapped`. Once the probe's variables are bound, the key's
 * index gives the candidates for which the clause can hold. */
typedef struct {
    guint key;
    const PwNode *probe;
    PwOp op;
    gboolean swapped;
    double tolerance;
} PwAccess;

typedef enum {
    PW_QUERY_ALL,    /* every binding is wanted, the undecided ones too */
    PW_QUERY_FIRST,  /* the search is likely to end at one of the first bindings */
    PW_QUERY_OBJECT, /* only true bindings are wanted, and variables that are not needed may stay unbound */
} PwQueryUse;

struct PwQuery {
    GPtrArray *variables; /* PwVariable */
    PwSlots slots;        /* theirs */
    PwSlots optional;     /* those that may stay unbound */
    GArray *clauses;      /* PwClause, cheap ones first */
    GArray *keys;         /* PwKey */
    GArray *accesses;     /* PwAccess */
    GPtrArray *made;      /* PwNode: of the implied clauses */
};

/* Appends to `clauses` (PwClause) those that together say that `node` is true, or false if `negated`. */
void pw_clauses_add(GArray *clauses, const PwNode *node, gboolean negated);

/* A query for `clauses`, without those that wait for later states. For an object it has, of `variables`,
 * only those that are `required` or that a clause mentions. */
PwQuery *pw_query_new(const GPtrArray *variables, const GArray *clauses, PwQueryUse use, PwSlots required);
void pw_query_free(PwQuery *query);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwQuery, pw_query_free)

static inline const PwVariable *pw_query_variable(const PwQuery *query, guint place)
{
    return query->variables->pdata[place];
}

/* Gives each quantifier and each object of the checked `specs` its queries. */
void pw_plan(PwSpecs *specs);
