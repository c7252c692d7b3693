#include "solver/checker.h"

#include "solver/properties.h"

#include <string.h>

/* Bounds the backtracking of one match, so that a pathological pattern ends in an error. */
#define REGEX_PREFIX "(*LIMIT_MATCH=200000)"

typedef struct {
    PwSpecs *specs;
    PwFaults *faults;
    PwDefinition *definition; /* the one being checked */
    guint depth;              /* of the objects that wait for it */
} Checker;

static void check_node(Checker *checker, PwNode *node);
static void check_definition(Checker checker);

/* `file` and all that it imports, nearest first. */
static GPtrArray *files_seen_from(const PwFile *file)
{
    GPtrArray *files = g_ptr_array_new();
    g_ptr_array_add(files, (gpointer)file);
    for (guint i = 0; i < files->len; i++) {
        const GArray *imports = ((PwFile *)files->pdata[i])->imports;
        for (guint j = 0; j < imports->len; j++) {
            const PwFile *imported = g_array_index(imports, PwImport, j).file;
            if (!g_ptr_array_find(files, imported, NULL)) {
                g_ptr_array_add(files, (gpointer)imported);
            }
        }
    }
    return files;
}

static PwDefinition *find_object(const PwFile *file, const char *name)
{
    for (guint i = 0; i < file->visible->len; i++) {
        PwDefinition *found = g_hash_table_lookup(((PwFile *)file->visible->pdata[i])->definitions, name);
        if (found && found->spec.kind == PW_SPEC_OBJECT) {
            return found;
        }
    }
    return NULL;
}

static void report_unknown_type(Checker *checker, const PwVariable *variable)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; !pw_faults_full(checker->faults) && i < checker->specs->definitions->len; i++) {
        const PwDefinition *other = checker->specs->definitions->pdata[i];
        if (other != checker->definition && find_object(checker->definition->file, other->spec.name)) {
            g_ptr_array_add(names, (gpointer)other->spec.name);
        }
    }
    pw_type_list(names);
    g_autofree char *message = g_strdup_printf("unknown type '%s'", variable->type_name);
    pw_faults_suggest(checker->faults, variable->type_span, message, variable->type_name, names);
}

static void use_object(Checker *checker, PwVariable *variable, PwDefinition *object)
{
    if (object->stage == PW_CHECK_RUNNING) {
        pw_faults_add(checker->faults, variable->type_span,
                      "a cycle: the object '%s' would be a part of itself, through '%s'", object->spec.name,
                      checker->definition->spec.name);
        return;
    }
    if (checker->depth < PW_SPEC_MAX_OBJECT_DEPTH) {
        check_definition((Checker){checker->specs, checker->faults, object, checker->depth + 1});
    }
    if (object->stage != PW_CHECK_DONE || object->depth >= PW_SPEC_MAX_OBJECT_DEPTH) {
        pw_faults_add(checker->faults, variable->type_span, "objects nested deeper than the limit of %d",
                      PW_SPEC_MAX_OBJECT_DEPTH);
        return;
    }
    object->spec.used = TRUE;
    checker->definition->depth = MAX(checker->definition->depth, object->depth + 1);
    variable->type = (PwType){object->spec.name, PW_CLASS_OBJECT, PW_ANY_ROLE, 0, object};
}

/* Gives each variable its type, or leaves it with no classes. Returns the traits of those types. */
static guint check_variables(Checker *checker, GPtrArray *variables)
{
    guint traits = 0;
    for (guint i = 0; i < variables->len; i++) {
        PwVariable *variable = variables->pdata[i];
        PwDefinition *object = find_object(checker->definition->file, variable->type_name);
        if (object) {
            use_object(checker, variable, object);
            traits |= object->traits;
        } else if (pw_type_find(variable->type_name, &variable->type)) {
            traits |= variable->type.classes & PW_CLASS_ANY_SHAPE ? PW_TRAIT_SHAPES : PW_TRAIT_WIDGETS;
        } else {
            report_unknown_type(checker, variable);
        }
    }
    return traits;
}

static gboolean can_be(const PwNode *node, PwKind kind)
{
    return node->kind == kind || node->kind == PW_KIND_INVALID ||
           (kind == PW_KIND_BOX && (node->kind == PW_KIND_THING || pw_op_is_positional(node->op))) ||
           (kind == PW_KIND_TRUTH && node->op == PW_OP_VARIABLE);
}

static const char *advice_for(const char *word, PwKind found, PwKind wanted)
{
    if (found != PW_KIND_STRING || wanted != PW_KIND_NUMBER) {
        return found == PW_KIND_THING && wanted == PW_KIND_STRING ? "; use its .string or .name" : "";
    }
    return *word == '+' ? "; 'textconcatenate' joins strings"
                        : "; number() reads a string, and 'textsmaller' orders strings";
}

static void require(Checker *checker, const PwNode *node, PwKind kind, const char *word)
{
    if (!can_be(node, kind)) {
        const char *wanted = kind == PW_KIND_BOX ? "a shape, widget or box" : pw_kind_name(kind);
        pw_faults_add(checker->faults, node->span, "'%s' needs %s, but this is %s%s", word, wanted,
                      pw_kind_name(node->kind), advice_for(word, node->kind, kind));
    }
}

static const PwField *find_field(const PwDefinition *object, const char *name)
{
    for (guint i = 0; object && i < object->fields->len; i++) {
        const PwField *field = &g_array_index(object->fields, PwField, i);
        if (strcmp(field->name, name) == 0) {
            return field;
        }
    }
    return NULL;
}

static void report_unknown_property(Checker *checker, const PwNode *node, PwType owner)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; owner.object && i < owner.object->fields->len; i++) {
        g_ptr_array_add(names, (gpointer)g_array_index(owner.object->fields, PwField, i).name);
    }
    pw_property_list(names, owner.classes);
    g_autofree char *message = g_strdup_printf("%s has no property '%s'", owner.name, node->text);
    pw_faults_suggest(checker->faults, node->word, message, node->text, names);
}

static void check_property(Checker *checker, PwNode *node)
{
    const PwNode *left = node->left;
    PwType owner = {.name = pw_kind_name(left->kind)};
    if (left->kind == PW_KIND_INVALID) {
        return;
    }
    if (left->kind == PW_KIND_THING) {
        owner = left->type;
    } else if (left->kind == PW_KIND_EVENT) {
        owner.classes = PW_CLASS_EVENT;
    } else if (can_be(left, PW_KIND_BOX)) {
        owner.classes = PW_CLASS_BOX;
    }
    node->field = find_field(owner.object, node->text);
    node->property = node->field ? NULL : pw_property_find(node->text, owner.classes, &node->number);
    if (node->field) {
        node->kind = node->field->value->kind;
        node->type = node->field->value->type;
        node->traits |= node->field->value->traits;
    } else if (node->property) {
        node->kind = node->property->kind;
        node->traits |= node->property->slow ? PW_TRAIT_SLOW : 0;
        pw_type_find("widget", &node->type);
    } else {
        report_unknown_property(checker, node, owner);
    }
}

static void check_equality(Checker *checker, const PwNode *node)
{
    PwKind left = node->left->kind;
    PwKind right = node->right->kind;
    if (left == PW_KIND_INVALID || right == PW_KIND_INVALID || (left == right && left != PW_KIND_EVENT)) {
        return;
    }
    const char *advice = "";
    if (MIN(left, right) == PW_KIND_NUMBER && MAX(left, right) == PW_KIND_STRING) {
        advice = "; put the number in quotes, or read the string with number()";
    }
    pw_faults_add(checker->faults, node->word, "cannot compare %s with %s%s", pw_kind_name(left),
                  pw_kind_name(right), advice);
}

static void check_pattern(Checker *checker, PwNode *node)
{
    const PwNode *pattern = node->right;
    node->traits |= PW_TRAIT_SLOW;
    if (pattern->op != PW_OP_STRING) {
        if (pattern->kind == PW_KIND_STRING) {
            pw_faults_add(checker->faults, pattern->span, "'matches' needs a regular expression in quotes");
        }
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GRegex) as_written = g_regex_new(pattern->text, 0, 0, &error);
    g_autofree char *bounded = g_strconcat(REGEX_PREFIX, pattern->text, NULL);
    node->regex = as_written ? g_regex_new(bounded, 0, 0, &error) : NULL;
    if (!node->regex) {
        pw_faults_add(checker->faults, pattern->span, "bad regular expression: %s", error->message);
    }
}

static void absorb(Checker *checker, PwNode *node, PwNode *operand)
{
    if (operand) {
        check_node(checker, operand);
        node->uses |= operand->uses;
        node->traits |= operand->traits;
    }
}

static void check_binders(Checker *checker, PwNode *node)
{
    PwBinders *binders = node->binders;
    guint traits = check_variables(checker, binders->variables);
    binders->needs = traits & (PW_TRAIT_SHAPES | PW_TRAIT_WIDGETS);
    node->traits |= traits | PW_TRAIT_SEARCH;
    absorb(checker, node, binders->where);
    if (binders->where) {
        require(checker, binders->where, PW_KIND_TRUTH, "where");
    }
    PwNode *per = binders->per;
    if (per) {
        check_node(checker, per);
        node->traits |= per->traits;
        if (node->op != PW_OP_FORALL) {
            pw_faults_add(checker->faults, per->span, "'per' goes with 'forall' only");
        } else if (per->kind != PW_KIND_THING || (per->traits & PW_TRAIT_FUTURE)) {
            require(checker, per, PW_KIND_STRING, "per");
        }
    }
}

static void check_time(Checker *checker, PwNode *node)
{
    gboolean waits = (node->traits & PW_TRAIT_FUTURE) != 0;
    if (node->op == PW_OP_NEXT || node->op == PW_OP_ALWAYS || node->op == PW_OP_EVENTUALLY) {
        node->traits |= PW_TRAIT_FUTURE;
        if (checker->definition->spec.kind == PW_SPEC_OBJECT) {
            pw_faults_add(checker->faults, node->word,
                          "an object cannot wait for later states; put '%s' in a rule",
                          pw_operator(node->op)->word);
        }
    } else if (node->op == PW_OP_ONCE && !node->uses && !waits) {
        node->traits |= PW_TRAIT_PAST;
        g_ptr_array_add(checker->specs->onces, node);
        node->memory = (int)checker->specs->onces->len;
    } else if (node->op == PW_OP_ONCE || node->op == PW_OP_PREVIOUS) {
        node->traits |= PW_TRAIT_PAST;
        checker->specs->lookback += node->op == PW_OP_ONCE ? PW_SPEC_MAX_HISTORY : 1;
    } else if (waits && (node->op == PW_OP_COUNT || node->op == PW_OP_EQ || node->op == PW_OP_NE)) {
        pw_faults_add(checker->faults, node->word, "'%s' cannot wait for later states",
                      pw_operator(node->op)->word);
    }
}

/* Errs towards too few variables: the search then tries the others both bound and unbound. */
static void find_needs(PwNode *node)
{
    static const PwSlots none[2] = {0, 0};
    const PwSlots *a = node->left ? node->left->needs : none;
    const PwSlots *b = node->right ? node->right->needs : none;
    /* What an operand needs to have any value at all. */
    PwSlots either = (a[0] & a[1]) | (b[0] & b[1]);
    PwSlots holds = either;
    PwSlots fails = either;
    if (node->op == PW_OP_VARIABLE) {
        holds = fails = node->uses;
    } else if (node->op == PW_OP_NOT) {
        holds = a[1], fails = a[0];
    } else if (node->op == PW_OP_AND) {
        holds = a[0] | b[0], fails = a[1] & b[1];
    } else if (node->op == PW_OP_OR) {
        holds = a[0] & b[0], fails = a[1] | b[1];
    } else if (node->op == PW_OP_IMPLIES) {
        holds = a[1] & b[0], fails = a[0] | b[1];
    } else if (node->binders || pw_operator(node->op)->level == PW_LEVEL_PREFIX) {
        holds = fails = 0;
    } else if (pw_op_is_positional(node->op) && node->left && node->right) {
        gboolean nested = pw_op_is_positional(node->left->op) || pw_op_is_positional(node->right->op);
        holds = a[0] | b[0], fails = nested ? 0 : either;
    }
    node->needs[0] = holds;
    node->needs[1] = fails;
}

static void check_node(Checker *checker, PwNode *node)
{
    const PwOperator *row = pw_operator(node->op);
    node->kind = row->gives;
    if (node->binders) {
        check_binders(checker, node);
    }
    absorb(checker, node, node->left);
    absorb(checker, node, node->right);
    if (node->binders) {
        node->uses &= pw_slot(((PwVariable *)node->binders->variables->pdata[0])->slot) - 1;
    }
    if (row->takes != PW_KIND_INVALID) {
        require(checker, node->left, row->takes, row->word);
        if (node->right) {
            require(checker, node->right, row->takes, row->word);
        }
    }
    if (node->op == PW_OP_VARIABLE) {
        node->uses = pw_slot(node->variable->slot);
        node->type = node->variable->type;
        node->kind = node->type.classes ? PW_KIND_THING : PW_KIND_INVALID;
    } else if (node->op == PW_OP_EVENT) {
        node->traits |= PW_TRAIT_EVENT;
    } else if (node->op == PW_OP_PROPERTY) {
        check_property(checker, node);
    } else if (node->op == PW_OP_EQ || node->op == PW_OP_NE) {
        check_equality(checker, node);
    } else if (node->op == PW_OP_MATCHES) {
        check_pattern(checker, node);
    }
    check_time(checker, node);
    find_needs(node);
}

static void check_field(Checker *checker, const PwField *field)
{
    static const char *const box_names[] = {"x", "y", "width", "height"};
    PwDefinition *object = checker->definition;
    gboolean twice = find_field(object, field->name) != field;
    check_node(checker, field->value);
    object->required |= field->value->uses;
    object->traits |= field->value->traits;
    for (guint i = 0; i < G_N_ELEMENTS(box_names); i++) {
        if (g_ascii_strcasecmp(field->name, box_names[i]) == 0) {
            require(checker, field->value, PW_KIND_NUMBER, field->name);
            twice |= object->box[i] != NULL;
            object->box[i] = field->value;
        }
    }
    if (twice) {
        pw_faults_add(checker->faults, field->span, "the property '%s' is given twice", field->name);
    } else if (field->value->kind == PW_KIND_EVENT) {
        pw_faults_add(checker->faults, field->value->span, "a property cannot be the event itself");
        field->value->kind = PW_KIND_INVALID;
    }
}

static void check_definition(Checker checker)
{
    PwDefinition *definition = checker.definition;
    if (definition->stage != PW_CHECK_DUE) {
        return;
    }
    definition->stage = PW_CHECK_RUNNING;
    definition->traits = check_variables(&checker, definition->variables);
    PwSlots mentioned = 0;
    for (guint i = 0; i < definition->conditions->len; i++) {
        PwNode *condition = definition->conditions->pdata[i];
        check_node(&checker, condition);
        require(&checker, condition, PW_KIND_TRUTH, definition->spec.name);
        mentioned |= condition->uses;
        definition->traits |= condition->traits;
    }
    for (guint i = 0; i < definition->variables->len; i++) {
        definition->required |= pw_slot((int)i) & ~mentioned;
    }
    for (guint i = 0; i < definition->fields->len; i++) {
        check_field(&checker, &g_array_index(definition->fields, PwField, i));
    }
    definition->spec.temporal = (definition->traits & PW_TRAIT_TIME) != 0;
    definition->spec.needs_shapes = (definition->traits & PW_TRAIT_SHAPES) != 0;
    definition->stage = PW_CHECK_DONE;
}

void pw_check(PwSpecs *specs, PwFaults *faults)
{
    for (guint i = 0; i < specs->files->len; i++) {
        PwFile *file = specs->files->pdata[i];
        file->visible = files_seen_from(file);
    }
    for (guint i = 0; i < specs->definitions->len; i++) {
        check_definition((Checker){specs, faults, specs->definitions->pdata[i], 0});
    }
}
