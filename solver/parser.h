/* Reading a spec file into definitions (parser.c) and expressions (expression.c). */
#pragma once

#include "solver/lexer.h"
#include "solver/syntax.h"

/* Adds the definitions and imports of `file` to `specs`. Parsing ends at the first fault of syntax. */
void pw_parse(PwSpecs *specs, PwFile *file, PwFaults *faults);

/* What the two halves of the parser share. Each function returns FALSE or NULL after a fault of syntax. */
typedef struct {
    PwSpecs *specs;
    PwFile *file;
    PwFaults *faults;
    const PwToken *token; /* the next one */
    GPtrArray *scope;     /* PwVariable */
    guint nesting;
} PwParser;

/* Whether `token` is that word or sign. */
gboolean pw_token_is(const PwToken *token, const char *text);

/* Takes the next token if it is that word or sign. */
gboolean pw_parser_accept(PwParser *parser, const char *text);
gboolean pw_parser_expect(PwParser *parser, const char *text);

/* Reports that the next token is not `what`, and suggests one of `words` if that is not NULL. */
gboolean pw_parser_expected(PwParser *parser, const char *what, GPtrArray *words);

/* Reads a variable's name, and adds the variable to `variables` and to the scope. */
gboolean pw_parser_declare(PwParser *parser, const PwToken *type, GPtrArray *variables);

/* Reads an expression and the sign `closer` that ends it. */
PwNode *pw_parser_expression(PwParser *parser, const char *closer);
