/* The one table of the language's operators and functions. */
#pragma once

#include "solver/types.h"

/* How tightly an operator binds, loosest first. */
typedef enum {
    PW_LEVEL_IMPLIES,
    PW_LEVEL_OR,
    PW_LEVEL_XOR,
    PW_LEVEL_AND,
    PW_LEVEL_PREFIX,
    PW_LEVEL_COMPARISON,
    PW_LEVEL_RELATION,
    PW_LEVEL_SUM,
    PW_LEVEL_PRODUCT,
    PW_LEVEL_FUNCTION,
    PW_LEVEL_SPECIAL, /* it has a syntax of its own */
} PwLevel;

/* X(constant, word, level, operands, their kind, the result's kind); INVALID where the checker decides. */
#define PW_OPERATORS(X)                                                                                      \
    X(IMPLIES, "implies", IMPLIES, 2, TRUTH, TRUTH)                                                          \
    X(OR, "or", OR, 2, TRUTH, TRUTH)                                                                         \
    X(XOR, "xor", XOR, 2, TRUTH, TRUTH)                                                                      \
    X(AND, "and", AND, 2, TRUTH, TRUTH)                                                                      \
    X(NOT, "not", PREFIX, 1, TRUTH, TRUTH)                                                                   \
    X(PREVIOUS, "previous", PREFIX, 1, TRUTH, TRUTH)                                                         \
    X(ONCE, "once", PREFIX, 1, TRUTH, TRUTH)                                                                 \
    X(NEXT, "next", PREFIX, 1, TRUTH, TRUTH)                                                                 \
    X(ALWAYS, "always", PREFIX, 1, TRUTH, TRUTH)                                                             \
    X(EVENTUALLY, "eventually", PREFIX, 1, TRUTH, TRUTH)                                                     \
    X(FORALL, "forall", PREFIX, 1, TRUTH, TRUTH)                                                             \
    X(EXISTS, "exists", PREFIX, 1, TRUTH, TRUTH)                                                             \
    X(EQ, "==", COMPARISON, 2, INVALID, TRUTH)                                                               \
    X(NE, "!=", COMPARISON, 2, INVALID, TRUTH)                                                               \
    X(LT, "<", COMPARISON, 2, NUMBER, TRUTH)                                                                 \
    X(LE, "<=", COMPARISON, 2, NUMBER, TRUTH)                                                                \
    X(GT, ">", COMPARISON, 2, NUMBER, TRUTH)                                                                 \
    X(GE, ">=", COMPARISON, 2, NUMBER, TRUTH)                                                                \
    X(LEFTTO, "leftto", RELATION, 2, BOX, TRUTH)                                                             \
    X(RIGHTTO, "rightto", RELATION, 2, BOX, TRUTH)                                                           \
    X(ABOVE, "above", RELATION, 2, BOX, TRUTH)                                                               \
    X(BELOW, "below", RELATION, 2, BOX, TRUTH)                                                               \
    X(CONTAINS, "contains", RELATION, 2, BOX, TRUTH)                                                         \
    X(ENCLOSES, "encloses", RELATION, 2, BOX, TRUTH)                                                         \
    X(OVER, "over", RELATION, 2, BOX, TRUTH)                                                                 \
    X(LEFTALIGNED, "leftaligned", RELATION, 2, BOX, TRUTH)                                                   \
    X(RIGHTALIGNED, "rightaligned", RELATION, 2, BOX, TRUTH)                                                 \
    X(TOPALIGNED, "topaligned", RELATION, 2, BOX, TRUTH)                                                     \
    X(BOTTOMALIGNED, "bottomaligned", RELATION, 2, BOX, TRUTH)                                               \
    X(HCENTERED, "hcentered", RELATION, 2, BOX, TRUTH)                                                       \
    X(VCENTERED, "vcentered", RELATION, 2, BOX, TRUTH)                                                       \
    X(SMALLER, "smaller", RELATION, 2, BOX, TRUTH)                                                           \
    X(EQUAL, "equal", RELATION, 2, BOX, TRUTH)                                                               \
    X(PARTOF, "partof", RELATION, 2, THING, TRUTH)                                                           \
    X(SUBSTRING, "textsubstring", RELATION, 2, STRING, TRUTH)                                                \
    X(MATCHES, "matches", RELATION, 2, STRING, TRUTH)                                                        \
    X(TEXTSMALLER, "textsmaller", RELATION, 2, STRING, TRUTH)                                                \
    X(CHARSMALLER, "charsmaller", RELATION, 2, STRING, TRUTH)                                                \
    X(CONCATENATE, "textconcatenate", SUM, 2, STRING, STRING)                                                \
    X(ADD, "+", SUM, 2, NUMBER, NUMBER)                                                                      \
    X(SUBTRACT, "-", SUM, 2, NUMBER, NUMBER)                                                                 \
    X(MULTIPLY, "*", PRODUCT, 2, NUMBER, NUMBER)                                                             \
    X(DIVIDE, "/", PRODUCT, 2, NUMBER, NUMBER)                                                               \
    X(ABS, "abs", FUNCTION, 1, NUMBER, NUMBER)                                                               \
    X(MIN, "min", FUNCTION, 2, NUMBER, NUMBER)                                                               \
    X(MAX, "max", FUNCTION, 2, NUMBER, NUMBER)                                                               \
    X(LOWER, "lower", FUNCTION, 1, STRING, STRING)                                                           \
    X(STEM, "stem", FUNCTION, 1, STRING, STRING)                                                             \
    X(LENGTH, "length", FUNCTION, 1, STRING, NUMBER)                                                         \
    X(TO_NUMBER, "number", FUNCTION, 1, STRING, NUMBER)                                                      \
    X(OVERLAP, "overlap", FUNCTION, 2, BOX, BOX)                                                             \
    X(COUNT, "count", FUNCTION, 1, TRUTH, NUMBER)                                                            \
    X(NEGATE, "-", SPECIAL, 1, NUMBER, NUMBER)                                                               \
    X(PROPERTY, ".", SPECIAL, 1, INVALID, INVALID)                                                           \
    X(VARIABLE, "", SPECIAL, 0, INVALID, THING)                                                              \
    X(NUMBER, "", SPECIAL, 0, INVALID, NUMBER)                                                               \
    X(STRING, "", SPECIAL, 0, INVALID, STRING)                                                               \
    X(BOOLEAN, "", SPECIAL, 0, INVALID, TRUTH)                                                               \
    X(SCREEN, "screen", SPECIAL, 0, INVALID, BOX)                                                            \
    X(EVENT, "event", SPECIAL, 0, INVALID, EVENT)                                                            \
    X(INVALID, "", SPECIAL, 0, INVALID, INVALID)

typedef enum {
#define PW_OPERATOR_CONSTANT(constant, ...) PW_OP_##constant,
    PW_OPERATORS(PW_OPERATOR_CONSTANT)
#undef PW_OPERATOR_CONSTANT
} PwOp;

typedef struct {
    const char *word;
    PwLevel level;
    int operands;
    PwKind takes, gives;
} PwOperator;

const PwOperator *pw_operator(PwOp op);

/* Where an operator is written. */
typedef enum {
    PW_FIX_BETWEEN,
    PW_FIX_BEFORE,
    PW_FIX_CALL,
} PwFix;

/* The operator that `word` is in that place, or PW_OP_INVALID. */
PwOp pw_operator_find(const char *word, PwFix fix);

/* Adds the words, not the signs, that can stand in that place. */
void pw_operator_list(GPtrArray *words, PwFix fix);

/* Whether `op` relates two boxes. Its expression then stands for the box around both, too. */
static inline gboolean pw_op_is_positional(PwOp op)
{
    return op >= PW_OP_LEFTTO && op <= PW_OP_EQUAL;
}

static inline gboolean pw_op_is_alignment(PwOp op)
{
    return op >= PW_OP_LEFTALIGNED && op <= PW_OP_VCENTERED;
}

static inline gboolean pw_op_is_comparison(PwOp op)
{
    return op >= PW_OP_EQ && op <= PW_OP_GE;
}
