/* The parser's half for expressions: precedence climbing over the table of operators. */
#include "solver/parser.h"

#include <string.h>

static PwNode *parse_from(PwParser *parser, PwLevel level);

static PwOp operator_at(const PwToken *token, PwFix fix)
{
    return token->kind == PW_TOKEN_STRING ? PW_OP_INVALID : pw_operator_find(token->text, fix);
}

static const PwVariable *variable_at(const PwParser *parser, const PwToken *token)
{
    for (guint i = parser->scope->len; i-- > 0;) {
        const PwVariable *variable = parser->scope->pdata[i];
        if (pw_token_is(token, variable->name)) {
            return variable;
        }
    }
    return NULL;
}

/* A node for the tokens from `first` to the last one taken. */
static PwNode *make(PwParser *parser, PwOp op, const PwToken *first, const PwToken *word, PwNode *left,
                    PwNode *right)
{
    PwNode *node = pw_node_new(parser->specs, op, left, right);
    node->word = word->span;
    node->span = first->span;
    node->span.end = parser->token[-1].span.end;
    if (node->height > PW_SPEC_MAX_HEIGHT) {
        pw_faults_add(parser->faults, word->span, "more than the limit of %d operators in a row",
                      PW_SPEC_MAX_HEIGHT);
        return NULL;
    }
    return node;
}

static gboolean close_with(PwParser *parser, const char *closer)
{
    if (pw_parser_accept(parser, closer)) {
        return TRUE;
    }
    if (pw_token_is(parser->token, "=")) {
        pw_faults_add(parser->faults, parser->token->span, "'=' does not compare; did you mean '=='?");
        return FALSE;
    }
    g_autofree char *what = g_strdup_printf("an operator or '%s'", closer);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    pw_operator_list(words, PW_FIX_BETWEEN);
    g_ptr_array_add(words, "within");
    g_ptr_array_add(words, "where");
    return pw_parser_expected(parser, what, words);
}

PwNode *pw_parser_expression(PwParser *parser, const char *closer)
{
    PwNode *node = parse_from(parser, PW_LEVEL_IMPLIES);
    return node && close_with(parser, closer) ? node : NULL;
}

/* After a comma, two names are a type and a variable, unless the second one goes on with the quantifier. */
static gboolean is_at_type(const PwToken *token)
{
    if (token[0].kind != PW_TOKEN_NAME || token[1].kind != PW_TOKEN_NAME) {
        return FALSE;
    }
    gboolean keyword = pw_token_is(token + 1, "where") || pw_token_is(token + 1, "per");
    return !keyword || pw_token_is(token + 2, ":") || pw_token_is(token + 2, ",");
}

static gboolean parse_binders(PwParser *parser, PwBinders *binders)
{
    if (parser->token->kind != PW_TOKEN_NAME) {
        return pw_parser_expected(parser, "a type", NULL);
    }
    const PwToken *type = parser->token++;
    while (pw_parser_declare(parser, type, binders->variables)) {
        if (pw_parser_accept(parser, ",")) {
            type = is_at_type(parser->token) ? parser->token++ : type;
            continue;
        }
        if (pw_parser_accept(parser, "per")) {
            binders->per = parse_from(parser, PW_LEVEL_SUM);
            if (!binders->per) {
                return FALSE;
            }
        }
        if (pw_parser_accept(parser, "where")) {
            binders->where = pw_parser_expression(parser, ":");
            return binders->where != NULL;
        }
        g_autoptr(GPtrArray) words = g_ptr_array_new();
        g_ptr_array_add(words, "where");
        return pw_parser_accept(parser, ":") || pw_parser_expected(parser, "',', 'where' or ':'", words);
    }
    return FALSE;
}

static PwNode *parse_quantified(PwParser *parser, PwOp op, const PwToken *word)
{
    guint outer = parser->scope->len;
    g_autoptr(GPtrArray) variables = g_ptr_array_new_with_free_func(g_free);
    PwBinders binders = {.variables = variables};
    PwNode *body = parse_binders(parser, &binders) ? parse_from(parser, PW_LEVEL_IMPLIES) : NULL;
    g_ptr_array_set_size(parser->scope, (int)outer);
    if (!body || (op == PW_OP_COUNT && !close_with(parser, ")"))) {
        return NULL;
    }
    PwNode *node = make(parser, op, word, word, body, NULL);
    if (node) {
        node->height = MAX(node->height, binders.where ? binders.where->height + 1 : 0);
        node->binders = g_memdup2(&binders, sizeof binders);
        g_ptr_array_ref(variables);
    }
    return node;
}

static PwNode *parse_call(PwParser *parser, PwOp op)
{
    const PwToken *word = parser->token;
    parser->token += 2;
    if (op == PW_OP_COUNT) {
        return parse_quantified(parser, op, word);
    }
    if (pw_operator(op)->operands == 1) {
        PwNode *operand = pw_parser_expression(parser, ")");
        return operand ? make(parser, op, word, word, operand, NULL) : NULL;
    }
    PwNode *node = pw_parser_expression(parser, ",");
    for (gboolean more = TRUE; node && more;) {
        PwNode *operand = parse_from(parser, PW_LEVEL_IMPLIES);
        more = operand && pw_parser_accept(parser, ",");
        if (!operand || (!more && !close_with(parser, ")"))) {
            return NULL;
        }
        node = make(parser, op, word, word, node, operand);
    }
    return node;
}

static void report_unknown_name(PwParser *parser, const PwToken *name)
{
    gboolean call = pw_token_is(name + 1, "(");
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (guint i = 0; !call && i < parser->scope->len; i++) {
        g_ptr_array_add(words, (gpointer)((PwVariable *)parser->scope->pdata[i])->name);
    }
    if (call) {
        pw_operator_list(words, PW_FIX_CALL);
    }
    pw_operator_list(words, PW_FIX_BEFORE);
    static const char *const constants[] = {"screen", "event", "true", "false"};
    for (guint i = 0; i < G_N_ELEMENTS(constants); i++) {
        g_ptr_array_add(words, (gpointer)constants[i]);
    }
    g_autofree char *message = g_strdup_printf("unknown %s '%s'", call ? "function" : "variable", name->text);
    pw_faults_suggest(parser->faults, name->span, message, name->text, words);
}

static PwNode *parse_name(PwParser *parser)
{
    const PwToken *name = parser->token++;
    PwNode *node = make(parser, PW_OP_INVALID, name, name, NULL, NULL);
    node->variable = variable_at(parser, name);
    if (node->variable) {
        node->op = PW_OP_VARIABLE;
    } else if (pw_token_is(name, "screen")) {
        node->op = PW_OP_SCREEN;
    } else if (pw_token_is(name, "event")) {
        node->op = PW_OP_EVENT;
    } else if (pw_token_is(name, "true") || pw_token_is(name, "false")) {
        node->op = PW_OP_BOOLEAN;
        node->number = pw_token_is(name, "true");
    } else {
        report_unknown_name(parser, name);
        /* A mistyped keyword leaves nothing that could be parsed further. */
        const PwToken *next = parser->token;
        gboolean goes_on = next->kind == PW_TOKEN_SIGN ? !pw_token_is(next, "(")
                                                       : operator_at(next, PW_FIX_BETWEEN) != PW_OP_INVALID;
        return goes_on ? node : NULL;
    }
    return node;
}

static PwNode *parse_atom(PwParser *parser)
{
    const PwToken *token = parser->token;
    if (token->kind == PW_TOKEN_NUMBER || token->kind == PW_TOKEN_STRING) {
        parser->token++;
        PwOp op = token->kind == PW_TOKEN_NUMBER ? PW_OP_NUMBER : PW_OP_STRING;
        PwNode *node = make(parser, op, token, token, NULL, NULL);
        node->number = token->number;
        node->text = token->text;
        return node;
    }
    if (pw_parser_accept(parser, "(")) {
        return pw_parser_expression(parser, ")");
    }
    if (token->kind != PW_TOKEN_NAME) {
        pw_parser_expected(parser, "an expression", NULL);
        return NULL;
    }
    PwOp function = pw_token_is(token + 1, "(") ? operator_at(token, PW_FIX_CALL) : PW_OP_INVALID;
    return function != PW_OP_INVALID ? parse_call(parser, function) : parse_name(parser);
}

static PwNode *parse_properties(PwParser *parser)
{
    const PwToken *first = parser->token;
    PwNode *node = parse_atom(parser);
    while (node && pw_parser_accept(parser, ".")) {
        const PwToken *name = parser->token;
        if (name->kind != PW_TOKEN_NAME) {
            pw_parser_expected(parser, "a property's name", NULL);
            return NULL;
        }
        parser->token++;
        node = make(parser, PW_OP_PROPERTY, first, name, node, NULL);
        if (node) {
            node->text = name->text;
        }
    }
    return node;
}

static gboolean parse_amount(PwParser *parser, double *amount)
{
    if (parser->token->kind != PW_TOKEN_NUMBER) {
        return pw_parser_expected(parser, "a number", NULL);
    }
    *amount = parser->token++->number;
    return TRUE;
}

static gboolean parse_time_limit(PwParser *parser, double *limit, gboolean *in_steps)
{
    if (!pw_parser_expect(parser, "within") || !parse_amount(parser, limit)) {
        return FALSE;
    }
    *in_steps = pw_parser_accept(parser, "steps") || pw_parser_accept(parser, "step");
    if (pw_parser_accept(parser, "s")) {
        *limit *= 1000;
    } else if (!*in_steps && !pw_parser_accept(parser, "ms")) {
        return pw_parser_expected(parser, "'steps', 'ms' or 's'", NULL);
    }
    return TRUE;
}

static PwNode *parse_prefixed(PwParser *parser, PwOp op)
{
    const PwToken *word = parser->token++;
    if (op == PW_OP_FORALL || op == PW_OP_EXISTS) {
        return parse_quantified(parser, op, word);
    }
    double limit = 0;
    gboolean in_steps = FALSE;
    if (op == PW_OP_EVENTUALLY && !parse_time_limit(parser, &limit, &in_steps)) {
        return NULL;
    }
    PwNode *operand = parse_from(parser, op == PW_OP_NEGATE ? PW_LEVEL_FUNCTION : PW_LEVEL_PREFIX);
    PwNode *node = operand ? make(parser, op, word, word, operand, NULL) : NULL;
    if (node) {
        node->number = limit;
        node->in_steps = in_steps;
    }
    return node;
}

/* A variable may have a keyword's name. It is the variable wherever no operand follows. */
static gboolean is_at_variable(const PwParser *parser)
{
    const PwToken *next = parser->token + 1;
    if (!variable_at(parser, parser->token)) {
        return FALSE;
    }
    return next->kind == PW_TOKEN_SIGN ? !pw_token_is(next, "(")
                                       : operator_at(next, PW_FIX_BETWEEN) != PW_OP_INVALID;
}

static PwNode *parse_operand(PwParser *parser, PwLevel level)
{
    if (pw_token_is(parser->token, "-")) {
        return parse_prefixed(parser, PW_OP_NEGATE);
    }
    PwOp op = operator_at(parser->token, PW_FIX_BEFORE);
    if (op == PW_OP_INVALID || is_at_variable(parser)) {
        return parse_properties(parser);
    }
    if (level > PW_LEVEL_PREFIX) {
        pw_faults_add(parser->faults, parser->token->span, "'%s' needs parentheses around it here",
                      parser->token->text);
        return NULL;
    }
    return parse_prefixed(parser, op);
}

static PwNode *parse_infix(PwParser *parser, PwOp op, const PwToken *first, PwNode *left)
{
    const PwToken *word = parser->token++;
    PwLevel level = pw_operator(op)->level;
    PwNode *right = parse_from(parser, op == PW_OP_IMPLIES ? level : level + 1);
    double tolerance = 0;
    if (right && pw_token_is(parser->token, "within")) {
        if (!pw_op_is_alignment(op)) {
            pw_faults_add(parser->faults, parser->token->span,
                          "'within' goes with an alignment, such as 'leftaligned', not with '%s'",
                          word->text);
            return NULL;
        }
        parser->token++;
        if (!parse_amount(parser, &tolerance)) {
            return NULL;
        }
        pw_parser_accept(parser, "px");
    }
    PwNode *node = right ? make(parser, op, first, word, left, right) : NULL;
    if (node) {
        node->number = tolerance;
    }
    return node;
}

/* An expression whose operators bind at least as tightly as `level`. */
static PwNode *parse_from(PwParser *parser, PwLevel level)
{
    const PwToken *first = parser->token;
    if (parser->nesting == PW_SPEC_MAX_NESTING) {
        pw_faults_add(parser->faults, first->span, "nested deeper than the limit of %d", PW_SPEC_MAX_NESTING);
        return NULL;
    }
    parser->nesting++;
    PwNode *node = parse_operand(parser, level);
    while (node) {
        PwOp op = operator_at(parser->token, PW_FIX_BETWEEN);
        if (op == PW_OP_INVALID || pw_operator(op)->level < level) {
            break;
        }
        node = parse_infix(parser, op, first, node);
    }
    parser->nesting--;
    return node;
}
