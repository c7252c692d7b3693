#include "solver/parser.h"

#include <string.h>

gboolean pw_token_is(const PwToken *token, const char *text)
{
    return token->kind != PW_TOKEN_STRING && strcmp(token->text, text) == 0;
}

gboolean pw_parser_accept(PwParser *parser, const char *text)
{
    gboolean found = pw_token_is(parser->token, text);
    parser->token += found;
    return found;
}

gboolean pw_parser_expected(PwParser *parser, const char *what, GPtrArray *words)
{
    const PwToken *token = parser->token;
    g_autofree char *written = pw_span_text(token->span);
    const char *quote = token->kind == PW_TOKEN_STRING ? "" : "'";
    g_autofree char *message =
        token->kind == PW_TOKEN_END
            ? g_strdup_printf("expected %s, but the file ends", what)
            : g_strdup_printf("expected %s, found %s%s%s", what, quote, written, quote);
    if (words && token->kind == PW_TOKEN_NAME) {
        pw_faults_suggest(parser->faults, token->span, message, token->text, words);
    } else {
        pw_faults_add(parser->faults, token->span, "%s", message);
    }
    return FALSE;
}

gboolean pw_parser_expect(PwParser *parser, const char *text)
{
    if (pw_parser_accept(parser, text)) {
        return TRUE;
    }
    g_autofree char *what = g_strdup_printf("'%s'", text);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_add(words, (gpointer)text);
    return pw_parser_expected(parser, what, g_ascii_isalpha(*text) ? words : NULL);
}

static const PwToken *take(PwParser *parser, PwTokenKind kind, const char *what)
{
    if (parser->token->kind != kind) {
        pw_parser_expected(parser, what, NULL);
        return NULL;
    }
    return parser->token++;
}

gboolean pw_parser_declare(PwParser *parser, const PwToken *type, GPtrArray *variables)
{
    const PwToken *name = take(parser, PW_TOKEN_NAME, "a variable's name");
    if (!name) {
        return FALSE;
    }
    if (parser->scope->len == PW_SPEC_MAX_VARIABLES) {
        pw_faults_add(parser->faults, name->span, "more than the limit of %d variables at once",
                      PW_SPEC_MAX_VARIABLES);
        return FALSE;
    }
    for (guint i = 0; i < variables->len; i++) {
        if (strcmp(((PwVariable *)variables->pdata[i])->name, name->text) == 0) {
            pw_faults_add(parser->faults, name->span, "the variable '%s' is declared twice", name->text);
        }
    }
    PwVariable *variable = g_new0(PwVariable, 1);
    *variable = (PwVariable){.name = name->text,
                             .type_name = type->text,
                             .span = name->span,
                             .type_span = type->span,
                             .slot = (int)parser->scope->len};
    g_ptr_array_add(variables, variable);
    g_ptr_array_add(parser->scope, variable);
    return TRUE;
}

static gboolean parse_variables(PwParser *parser, PwDefinition *object)
{
    if (!pw_parser_expect(parser, "variables") || !pw_parser_expect(parser, "{")) {
        return FALSE;
    }
    while (!pw_parser_accept(parser, "}")) {
        const PwToken *type = take(parser, PW_TOKEN_NAME, "a type or '}'");
        do {
            if (!type || !pw_parser_declare(parser, type, object->variables)) {
                return FALSE;
            }
        } while (pw_parser_accept(parser, ","));
        if (!pw_parser_expect(parser, ";")) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean parse_properties(PwParser *parser, PwDefinition *object)
{
    if (pw_token_is(parser->token, "constraints")) {
        return TRUE;
    }
    if (!pw_parser_accept(parser, "properties")) {
        g_autoptr(GPtrArray) words = g_ptr_array_new();
        g_ptr_array_add(words, "properties");
        g_ptr_array_add(words, "constraints");
        return pw_parser_expected(parser, "'properties' or 'constraints'", words);
    }
    if (!pw_parser_expect(parser, "{")) {
        return FALSE;
    }
    while (!pw_parser_accept(parser, "}")) {
        const PwToken *name = take(parser, PW_TOKEN_NAME, "a property's name or '}'");
        PwNode *value = name && pw_parser_expect(parser, "=") ? pw_parser_expression(parser, ";") : NULL;
        if (!value) {
            return FALSE;
        }
        if (object->fields->len == PW_SPEC_MAX_FIELDS) {
            pw_faults_add(parser->faults, name->span, "more than the limit of %d properties",
                          PW_SPEC_MAX_FIELDS);
            return FALSE;
        }
        PwField field = {name->text, name->span, value};
        g_array_append_val(object->fields, field);
    }
    return TRUE;
}

static gboolean parse_conditions(PwParser *parser, PwDefinition *definition)
{
    if (!pw_parser_expect(parser, "{")) {
        return FALSE;
    }
    while (!pw_parser_accept(parser, "}")) {
        PwNode *condition = pw_parser_expression(parser, ";");
        if (!condition) {
            return FALSE;
        }
        if (definition->conditions->len == PW_SPEC_MAX_HEIGHT) {
            pw_faults_add(parser->faults, condition->span, "more than the limit of %d expressions in a block",
                          PW_SPEC_MAX_HEIGHT);
            return FALSE;
        }
        g_ptr_array_add(definition->conditions, condition);
    }
    return TRUE;
}

static PwDefinition *define(PwParser *parser, PwSpecKind kind, const PwToken *name)
{
    PwDefinition *definition = pw_definition_new(parser->specs, parser->file, kind, name->text, name->span);
    const PwDefinition *earlier = g_hash_table_lookup(parser->file->definitions, name->text);
    if (earlier) {
        pw_faults_add(parser->faults, name->span, "'%s' is already defined on line %u", name->text,
                      earlier->spec.line);
    }
    g_hash_table_insert(parser->file->definitions, (gpointer)name->text, definition);
    g_ptr_array_set_size(parser->scope, 0);
    return definition;
}

static gboolean parse_object(PwParser *parser)
{
    PwDefinition *object = define(parser, PW_SPEC_OBJECT, parser->token);
    parser->token += 2;
    return pw_parser_expect(parser, "{") && parse_variables(parser, object) &&
           parse_properties(parser, object) && pw_parser_expect(parser, "constraints") &&
           parse_conditions(parser, object) && pw_parser_expect(parser, "}");
}

static gboolean parse_rule(PwParser *parser, PwSpecKind kind)
{
    const PwToken *name = take(parser, PW_TOKEN_NAME, "the rule's name");
    if (!name) {
        return FALSE;
    }
    PwDefinition *rule = define(parser, kind, name);
    if (parser->token->kind == PW_TOKEN_STRING) {
        rule->spec.title = parser->token++->text;
    }
    return parse_conditions(parser, rule);
}

static gboolean parse_import(PwParser *parser)
{
    const PwToken *name = take(parser, PW_TOKEN_STRING, "a file's name in quotes");
    if (!name) {
        return FALSE;
    }
    PwImport import = {name->text, name->span, NULL};
    g_array_append_val(parser->file->imports, import);
    return pw_parser_expect(parser, ";");
}

static gboolean parse_item(PwParser *parser)
{
    if (parser->token->kind == PW_TOKEN_NAME && pw_token_is(parser->token + 1, "=")) {
        return parse_object(parser);
    }
    if (pw_parser_accept(parser, "import")) {
        return parse_import(parser);
    }
    if (pw_parser_accept(parser, "rule")) {
        return parse_rule(parser, PW_SPEC_RULE);
    }
    if (pw_parser_accept(parser, "warning")) {
        return parse_rule(parser, PW_SPEC_WARNING);
    }
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_add(words, "import");
    g_ptr_array_add(words, "rule");
    g_ptr_array_add(words, "warning");
    return pw_parser_expected(parser, "'import', 'rule', 'warning' or 'NAME = {'", words);
}

void pw_parse(PwSpecs *specs, PwFile *file, PwFaults *faults)
{
    g_autoptr(GArray) tokens = pw_lex(&file->source, specs->strings, faults);
    if (!tokens) {
        file->broken = TRUE;
        return;
    }
    g_autoptr(GPtrArray) scope = g_ptr_array_new();
    PwParser parser = {specs, file, faults, &g_array_index(tokens, PwToken, 0), scope, 0};
    while (parser.token->kind != PW_TOKEN_END) {
        if (!parse_item(&parser)) {
            file->broken = TRUE;
            return;
        }
    }
}
