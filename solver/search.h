/* Finding the bindings of a query: backtracking over indexed candidates, the most selective variable first.
 */
#pragma once

#include "solver/domains.h"

typedef struct PwSearch PwSearch;

struct PwSearch {
    PwEval *eval;
    const PwQuery *query;
    PwTruth floor; /* bindings for which the clauses give less are passed over; `found` may raise it */
    /* Called with the binding in the scope, and what the clauses give for it. Returns FALSE to stop. */
    gboolean (*found)(PwSearch *search, PwTruth truth);
    gpointer data;
};

/* Searches the whole state, and keeps the candidates and their indexes for the query's next search. */
void pw_search(PwSearch *search);

/* Searches one window, or PW_ANY_WINDOW, and keeps nothing. Returns FALSE if it was stopped. */
gboolean pw_search_window(PwSearch *search, int window);
