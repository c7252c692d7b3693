#include "solver/operators.h"

#include <string.h>

#define ROW(constant, word, level, operands, takes, gives)                                                   \
    {word, PW_LEVEL_##level, operands, PW_KIND_##takes, PW_KIND_##gives},
static const PwOperator operators[] = {PW_OPERATORS(ROW)};

const PwOperator *pw_operator(PwOp op)
{
    return &operators[op];
}

static gboolean stands(PwOp op, PwFix fix)
{
    switch (operators[op].level) {
    case PW_LEVEL_SPECIAL:
        return FALSE;
    case PW_LEVEL_PREFIX:
        return fix == PW_FIX_BEFORE;
    case PW_LEVEL_FUNCTION:
        return fix == PW_FIX_CALL;
    default:
        return fix == PW_FIX_BETWEEN;
    }
}

PwOp pw_operator_find(const char *word, PwFix fix)
{
    if (strcmp(word, "leftof") == 0) {
        word = "leftto";
    } else if (strcmp(word, "rightof") == 0) {
        word = "rightto";
    }
    for (PwOp op = 0; op < PW_OP_INVALID; op++) {
        if (stands(op, fix) && strcmp(word, operators[op].word) == 0) {
            return op;
        }
    }
    return PW_OP_INVALID;
}

void pw_operator_list(GPtrArray *words, PwFix fix)
{
    for (PwOp op = 0; op < PW_OP_INVALID; op++) {
        if (stands(op, fix) && g_ascii_isalpha(*operators[op].word)) {
            g_ptr_array_add(words, (gpointer)operators[op].word);
        }
    }
}
