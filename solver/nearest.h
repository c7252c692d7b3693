/* The nearest miss: for something that is not there, the things that come closest to being it. */
#pragma once

#include "solver/eval.h"

typedef struct {
    GString *summary; /* one line: the first clause that fails, or what there is none of */
    GString *detail;  /* lines */
    GArray *culprits; /* int: the things in the clauses that fail */
    GArray *others;   /* int: the other things that are bound */
} PwMiss;

void pw_miss_init(PwMiss *miss);
void pw_miss_clear(PwMiss *miss);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PwMiss, pw_miss_clear)

/* For an object that does not hold. It overwrites the scope. */
void pw_miss_of_object(PwMiss *miss, PwEval *eval, const PwDefinition *object);

/* For an `exists` that is false in the current scope. */
void pw_miss_of_binders(PwMiss *miss, PwEval *eval, const PwBinders *binders);
