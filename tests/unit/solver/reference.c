#include "reference.h"

#include "solver/natural.h"
#include "solver/properties.h"

#include <string.h>

#define MAX_WORK 300000
#define MAX_SCOPE 12

struct Reference {
    GPtrArray *scenes;
    GStringChunk *strings;
    guint64 *reached;
    long work;
};

/* A state and a binding of the variables in scope. */
typedef struct {
    Reference *reference;
    guint position;
    struct {
        int thing;
        guint position;
    } slots[MAX_SCOPE];
} View;

static PwValue value_of(const View *view, const PwNode *node);
static PwTruth truth_of(const View *view, const PwNode *node);

Reference *reference_new(guint64 *reached)
{
    Reference *reference = g_new0(Reference, 1);
    reference->scenes = g_ptr_array_new_with_free_func((GDestroyNotify)pw_scene_unref);
    reference->strings = g_string_chunk_new(256);
    reference->reached = reached;
    return reference;
}

void reference_free(Reference *reference)
{
    g_ptr_array_unref(reference->scenes);
    g_string_chunk_free(reference->strings);
    g_free(reference);
}

void reference_add_state(Reference *reference, PwState *state)
{
    PwScene *scene = pw_scene_new(state);
    pw_scene_prepare(scene);
    g_ptr_array_add(reference->scenes, scene);
}

gboolean reference_gave_up(const Reference *reference)
{
    return reference->work > MAX_WORK;
}

static PwScene *scene_of(const View *view)
{
    return view->reference->scenes->pdata[view->position];
}

static void bind(View *view, int slot, int thing)
{
    view->slots[slot].thing = thing;
    view->slots[slot].position = view->position;
}

static int look_up(const View *view, int slot)
{
    int thing = view->slots[slot].thing;
    if (thing == PW_NO_THING || view->slots[slot].position == view->position) {
        return thing;
    }
    const PwWidget *then =
        pw_scene_thing(view->reference->scenes->pdata[view->slots[slot].position], thing)->widget;
    const PwState *now = scene_of(view)->state;
    for (int i = 0; then && then->handle && i < pw_state_n_widgets(now); i++) {
        if (pw_state_widget(now, i)->handle == then->handle) {
            return i;
        }
    }
    return PW_NO_THING;
}

static const PwThing *thing_of(const View *view, const PwNode *node)
{
    int thing = value_of(view, node).thing;
    return thing == PW_NO_THING ? NULL : pw_scene_thing(scene_of(view), thing);
}

static View view_into(const View *view, const PwMatch *match)
{
    View inner = *view;
    for (guint i = 0; i < match->object->variables->len; i++) {
        bind(&inner, (int)i, match->bound[i]);
    }
    return inner;
}

static PwBox around(PwBox a, PwBox b)
{
    return isnan(a.x) || isnan(b.x) ? (PwBox){NAN, NAN, NAN, NAN} : pw_box_union(a, b);
}

static PwBox box_of(const View *view, const PwNode *node)
{
    if (pw_op_is_positional(node->op)) {
        return around(box_of(view, node->left), box_of(view, node->right));
    }
    if (node->kind == PW_KIND_BOX) {
        return pw_edges_box(value_of(view, node).box);
    }
    const PwThing *thing = thing_of(view, node);
    return pw_edges_box(thing ? thing->box : pw_edges_unknown());
}

static gboolean relate(PwOp op, PwBox a, PwBox b, double within)
{
    double ar = a.x + a.width;
    double ab = a.y + a.height;
    double br = b.x + b.width;
    double bb = b.y + b.height;
    const gboolean holds[] = {
        [PW_OP_LEFTTO] = ar <= b.x,
        [PW_OP_RIGHTTO] = br <= a.x,
        [PW_OP_ABOVE] = ab <= b.y,
        [PW_OP_BELOW] = bb <= a.y,
        [PW_OP_CONTAINS] = a.x < b.x && a.y < b.y && br < ar && bb < ab,
        [PW_OP_ENCLOSES] = pw_box_encloses(a, b),
        [PW_OP_OVER] = !pw_box_is_empty(pw_box_intersect(a, b)),
        [PW_OP_LEFTALIGNED] = fabs(a.x - b.x) <= within,
        [PW_OP_RIGHTALIGNED] = fabs(ar - br) <= within,
        [PW_OP_TOPALIGNED] = fabs(a.y - b.y) <= within,
        [PW_OP_BOTTOMALIGNED] = fabs(ab - bb) <= within,
        [PW_OP_HCENTERED] = fabs(pw_box_centre(a).x - pw_box_centre(b).x) <= within,
        [PW_OP_VCENTERED] = fabs(pw_box_centre(a).y - pw_box_centre(b).y) <= within,
        [PW_OP_SMALLER] = (a.width * a.height) < (b.width * b.height),
        [PW_OP_EQUAL] = a.width == b.width && a.height == b.height,
    };
    return holds[op];
}

static PwTruth positional(const View *view, const PwNode *node)
{
    PwBox a = box_of(view, node->left);
    PwBox b = box_of(view, node->right);
    PwTruth truth = isnan(a.x) || isnan(b.x) ? PW_UNKNOWN : pw_truth(relate(node->op, a, b, node->number));
    const PwNode *operands[] = {node->left, node->right};
    for (int i = 0; i < 2; i++) {
        truth =
            pw_op_is_positional(operands[i]->op) ? pw_truth_and(truth, truth_of(view, operands[i])) : truth;
    }
    return truth;
}

static gboolean share_a_part(const PwMatch *a, const PwMatch *b)
{
    for (guint i = 0; a && b && i < a->n_parts * b->n_parts; i++) {
        if (a->parts[i / b->n_parts] == b->parts[i % b->n_parts]) {
            return TRUE;
        }
    }
    return FALSE;
}

typedef struct Loop Loop;
struct Loop {
    const GPtrArray *variables;
    gboolean jokers; /* and all things in one window */
    void (*visit)(Loop *loop, const View *view);
    gconstpointer subject;
    int counts[3]; /* by PwTruth */
    GPtrArray *matches;
};

static gboolean fits(const Loop *loop, const View *view, guint depth, int thing)
{
    const PwThing *it = pw_scene_thing(scene_of(view), thing);
    for (guint i = 0; i < depth; i++) {
        int taken = view->slots[((PwVariable *)loop->variables->pdata[i])->slot].thing;
        const PwThing *other = taken == PW_NO_THING ? NULL : pw_scene_thing(scene_of(view), taken);
        if (other && (taken == thing || share_a_part(it->match, other->match) ||
                      (loop->jokers && it->window != other->window))) {
            return FALSE;
        }
    }
    return TRUE;
}

static void run_loop(Loop *loop, View view, guint depth)
{
    if (depth == loop->variables->len) {
        loop->visit(loop, &view);
        return;
    }
    const PwVariable *variable = loop->variables->pdata[depth];
    PwScene *scene = scene_of(&view);
    const GArray *things = variable->type.object ? reference_matches(view.reference, variable->type.object,
                                                                     view.position, &scene)
                                                 : pw_scene_members(scene, &variable->type);
    for (int i = loop->jokers ? -1 : 0; i < (int)things->len && ++view.reference->work <= MAX_WORK; i++) {
        int thing = i < 0 ? PW_NO_THING : g_array_index(things, int, i);
        if (i < 0 || fits(loop, &view, depth, thing)) {
            bind(&view, variable->slot, thing);
            run_loop(loop, view, depth + 1);
        }
    }
}

static void count_binding(Loop *loop, const View *view)
{
    const PwNode *node = loop->subject;
    PwTruth where = node->binders->where ? truth_of(view, node->binders->where) : PW_TRUE;
    PwTruth body = truth_of(view, node->left);
    loop->counts[node->op == PW_OP_FORALL ? pw_truth_or(pw_truth_not(where), body)
                                          : pw_truth_and(where, body)]++;
}

static PwValue quantified(const View *view, const PwNode *node)
{
    if (!pw_scene_has(scene_of(view), node->binders->needs)) {
        return pw_value_unknown(node->kind);
    }
    Loop loop = {.variables = node->binders->variables, .visit = count_binding, .subject = node};
    run_loop(&loop, *view, 0);
    if (node->op == PW_OP_COUNT) {
        return (PwValue){.number = loop.counts[PW_UNKNOWN] ? NAN : (double)loop.counts[PW_TRUE]};
    }
    PwTruth deciding = pw_truth(node->op == PW_OP_EXISTS);
    PwTruth otherwise = loop.counts[PW_UNKNOWN] ? PW_UNKNOWN : pw_truth_not(deciding);
    return (PwValue){.truth = loop.counts[deciding] ? deciding : otherwise};
}

static PwTruth all_of(const View *view, const GPtrArray *conditions)
{
    PwTruth truth = PW_TRUE;
    for (guint i = 0; i < conditions->len; i++) {
        truth = pw_truth_and(truth, truth_of(view, conditions->pdata[i]));
    }
    return truth;
}

/* Whether the object holds with the variables in `kept` bound as in `view`, and the others unbound. */
static gboolean holds_with(View view, const PwDefinition *object, PwSlots kept)
{
    for (int i = 0; i < (int)object->variables->len; i++) {
        view.slots[i].thing = kept & pw_slot(i) ? view.slots[i].thing : PW_NO_THING;
    }
    return !(object->required & ~kept) && all_of(&view, object->conditions) == PW_TRUE;
}

static gboolean is_part(const View *view, guint variables, int thing)
{
    for (guint i = 0; i < variables; i++) {
        int bound = view->slots[i].thing;
        const PwMatch *inner = bound == PW_NO_THING ? NULL : pw_scene_thing(scene_of(view), bound)->match;
        if (bound == thing || share_a_part(inner, &(PwMatch){.n_parts = 1, .parts = &thing})) {
            return TRUE;
        }
    }
    return FALSE;
}

static void collect_match(Loop *loop, const View *view)
{
    const PwDefinition *object = loop->subject;
    guint count = object->variables->len;
    PwSlots bound = 0;
    for (guint i = 0; i < count; i++) {
        bound |= view->slots[i].thing == PW_NO_THING ? 0 : pw_slot((int)i);
    }
    gboolean is_match = holds_with(*view, object, bound);
    for (PwSlots fewer = 0; is_match && fewer < bound; fewer++) {
        is_match = (fewer & ~bound) || !holds_with(*view, object, fewer);
    }
    if (!is_match) {
        return;
    }
    const PwState *state = scene_of(view)->state;
    guint things = state->widgets->len + state->shapes->len;
    PwMatch *match = g_malloc(sizeof(PwMatch) + sizeof(int) * (count + things));
    *match = (PwMatch){object, 0, match->bound + count};
    for (guint i = 0; i < count; i++) {
        match->bound[i] = view->slots[i].thing;
    }
    for (int thing = 0; thing < (int)things; thing++) {
        if (is_part(view, count, thing)) {
            match->parts[match->n_parts++] = thing;
        }
    }
    g_ptr_array_add(loop->matches, match);
}

static int compare_sets(gconstpointer first, gconstpointer second)
{
    const PwMatch *a = *(PwMatch *const *)first;
    const PwMatch *b = *(PwMatch *const *)second;
    guint i = 0;
    while (i < a->n_parts && i < b->n_parts && a->parts[i] == b->parts[i]) {
        i++;
    }
    return (i < a->n_parts ? a->parts[i] : -1) - (i < b->n_parts ? b->parts[i] : -1);
}

static PwEdges box_of_match(const View *outer, const PwMatch *match)
{
    View view = view_into(outer, match);
    PwBox box = {NAN, NAN, NAN, NAN};
    for (guint i = 0, seen = 0; i < match->object->variables->len; i++) {
        if (match->bound[i] != PW_NO_THING) {
            PwBox part = pw_edges_box(pw_scene_thing(scene_of(&view), match->bound[i])->box);
            box = seen++ ? around(box, part) : part;
        }
    }
    double numbers[] = {box.x, box.y, box.width, box.height};
    for (int i = 0; i < 4; i++) {
        numbers[i] = match->object->box[i] ? value_of(&view, match->object->box[i]).number : numbers[i];
    }
    box = (PwBox){numbers[0], numbers[1], numbers[2], numbers[3]};
    return isnan(box.x + box.y + box.width + box.height) ? pw_edges_unknown() : pw_edges_of(box);
}

const GArray *reference_matches(Reference *reference, const PwDefinition *object, guint position,
                                PwScene **scene)
{
    View view = {.reference = reference, .position = position};
    *scene = scene_of(&view);
    GArray *things = g_hash_table_lookup((*scene)->matches, object);
    if (things) {
        return things;
    }
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    run_loop(&(Loop){object->variables, TRUE, collect_match, object, .matches = found}, view, 0);
    /* The sort is stable, so of the bindings of one set the first that the loops met comes first. */
    g_ptr_array_sort(found, compare_sets);
    things = g_array_new(FALSE, FALSE, sizeof(int));
    PwMatch *last = NULL;
    for (guint i = 0; i < found->len; i++) {
        if (!last || compare_sets(&last, &found->pdata[i]) != 0) {
            last = g_steal_pointer(&found->pdata[i]);
            int thing = pw_scene_add_match(*scene, last, box_of_match(&view, last));
            g_array_append_val(things, thing);
        }
    }
    g_hash_table_insert((*scene)->matches, (gpointer)object, things);
    return things;
}

static gboolean is_step(const View *view)
{
    return view->position == 0 || *scene_of(view)->state->event.action;
}

static PwTruth past(View view, const PwNode *node)
{
    if (node->op == PW_OP_PREVIOUS) {
        while (!is_step(&view)) {
            view.position--;
        }
        return view.position-- ? truth_of(&view, node->left) : PW_FALSE;
    }
    PwTruth truth = PW_FALSE;
    do {
        truth = pw_truth_or(truth, truth_of(&view, node->left));
    } while (view.position-- > 0);
    return truth;
}

static PwTruth eventually(View view, const PwNode *node)
{
    double start = scene_of(&view)->state->event.time;
    PwTruth truth = truth_of(&view, node->left);
    for (double passed = 0; passed < node->number;) {
        if (++view.position == view.reference->scenes->len) {
            return pw_truth_or(truth, PW_UNKNOWN);
        }
        passed = node->in_steps ? passed + is_step(&view) : scene_of(&view)->state->event.time - start;
        truth = pw_truth_or(truth, truth_of(&view, node->left));
    }
    return truth;
}

static PwTruth later_steps(View view, const PwNode *node)
{
    PwTruth truth = node->op == PW_OP_ALWAYS ? truth_of(&view, node->left) : PW_TRUE;
    while (++view.position < view.reference->scenes->len) {
        if (is_step(&view) && node->op == PW_OP_NEXT) {
            return truth_of(&view, node->left);
        }
        truth = is_step(&view) ? pw_truth_and(truth, truth_of(&view, node->left)) : truth;
    }
    return pw_truth_and(truth, PW_UNKNOWN);
}

static PwValue property(const View *view, const PwNode *node)
{
    PwThing box = {.classes = PW_CLASS_BOX};
    const PwThing *thing = &box;
    if (node->left->kind == PW_KIND_THING) {
        thing = thing_of(view, node->left);
    } else if (node->left->kind == PW_KIND_EVENT) {
        view->reference->reached[PW_OP_EVENT]++;
    } else {
        box.box = pw_edges_of(box_of(view, node->left));
    }
    if (node->field && thing && thing->match) {
        View inner = view_into(view, thing->match);
        return value_of(&inner, node->field->value);
    }
    return node->field ? pw_value_unknown(node->kind)
                       : pw_property_get(node->property, node->number, scene_of(view), thing);
}

static gboolean are_equal(PwKind kind, PwValue a, PwValue b)
{
    if (kind == PW_KIND_BOX) {
        return a.box.at[0] == b.box.at[0] && a.box.at[1] == b.box.at[1] && a.box.at[2] == b.box.at[2] &&
               a.box.at[3] == b.box.at[3];
    }
    if (kind == PW_KIND_STRING) {
        return strcmp(a.string, b.string) == 0;
    }
    return kind == PW_KIND_NUMBER ? a.number == b.number : a.thing == b.thing;
}

static gboolean is_partof(const PwScene *scene, int part, int whole)
{
    int widget = pw_scene_thing(scene, part)->owner;
    while (widget != PW_NO_WIDGET && widget != whole) {
        widget = pw_state_widget(scene->state, widget)->parent;
    }
    return part == whole || widget == whole;
}

static PwValue on_strings(const View *view, const PwNode *node, const char *a, const char *b)
{
    g_autofree char *made = NULL;
    char *end = NULL;
    double number = g_ascii_strtod(a, &end);
    switch (node->op) {
    case PW_OP_SUBSTRING:
        return (PwValue){.truth = pw_truth(g_strrstr(b, a) != NULL)};
    case PW_OP_MATCHES:
        return (PwValue){.truth = pw_truth(g_regex_match(node->regex, a, 0, NULL))};
    case PW_OP_TEXTSMALLER:
        return (PwValue){.truth = pw_truth(pw_natural_compare(a, b) < 0)};
    case PW_OP_CHARSMALLER:
        return (PwValue){.truth = pw_truth(strcmp(a, b) < 0)};
    case PW_OP_LENGTH:
        return (PwValue){.number = (double)g_utf8_strlen(a, -1)};
    case PW_OP_TO_NUMBER:
        return (PwValue){.number = *a && !*end ? number : NAN};
    case PW_OP_LOWER:
        made = g_utf8_strdown(a, -1);
        break;
    case PW_OP_STEM:
        made = g_strdup(a);
        pw_natural_stem(made);
        break;
    default:
        made = g_strconcat(a, b, NULL);
    }
    return (PwValue){.string = g_string_chunk_insert_const(view->reference->strings, made)};
}

static PwValue on_numbers(const PwNode *node, double a, double b)
{
    const double results[] = {
        [PW_OP_LT] = (a < b),     [PW_OP_LE] = (a <= b),
        [PW_OP_GT] = (a > b),     [PW_OP_GE] = (a >= b),
        [PW_OP_ADD] = a + b,      [PW_OP_SUBTRACT] = a - b,
        [PW_OP_MULTIPLY] = a * b, [PW_OP_DIVIDE] = b != 0 ? a / b : NAN,
        [PW_OP_ABS] = fabs(a),    [PW_OP_MIN] = fmin(a, b),
        [PW_OP_MAX] = fmax(a, b), [PW_OP_NEGATE] = -a,
    };
    return node->kind == PW_KIND_NUMBER ? (PwValue){.number = results[node->op]}
                                        : (PwValue){.truth = pw_truth(results[node->op] != 0)};
}

/* The operators that are unknown as soon as an operand is. */
static PwValue strict(const View *view, const PwNode *node)
{
    PwKind kind = node->left->kind;
    PwValue a = value_of(view, node->left);
    PwValue b = node->right ? value_of(view, node->right) : a;
    if (!pw_value_is_known(a, kind) || !pw_value_is_known(b, kind)) {
        return pw_value_unknown(node->kind);
    }
    if (node->op == PW_OP_EQ || node->op == PW_OP_NE) {
        return (PwValue){.truth = pw_truth(are_equal(kind, a, b) == (node->op == PW_OP_EQ))};
    }
    if (node->op == PW_OP_PARTOF) {
        return (PwValue){.truth = pw_truth(is_partof(scene_of(view), a.thing, b.thing))};
    }
    return kind == PW_KIND_STRING ? on_strings(view, node, a.string, b.string)
                                  : on_numbers(node, a.number, b.number);
}

static PwTruth logical(const View *view, const PwNode *node)
{
    /* Rows and columns are false, unknown and true. */
    static const char *const tables[] = {
        [PW_OP_IMPLIES] = "222112012", [PW_OP_OR] = "012112222",  [PW_OP_XOR] = "012111210",
        [PW_OP_AND] = "000011012",     [PW_OP_NOT] = "222111000",
    };
    switch (node->op) {
    case PW_OP_PREVIOUS:
    case PW_OP_ONCE:
        return past(*view, node);
    case PW_OP_NEXT:
    case PW_OP_ALWAYS:
        return later_steps(*view, node);
    case PW_OP_EVENTUALLY:
        return eventually(*view, node);
    default:
        return tables[node->op]
                     [3 * truth_of(view, node->left) + (node->right ? truth_of(view, node->right) : 0)] -
               '0';
    }
}

static PwValue value_of(const View *view, const PwNode *node)
{
    view->reference->reached[node->op]++;
    view->reference->work++;
    if (node->binders) {
        return quantified(view, node);
    }
    if (pw_op_is_positional(node->op) || node->op <= PW_OP_EVENTUALLY) {
        return (PwValue){.truth =
                             pw_op_is_positional(node->op) ? positional(view, node) : logical(view, node)};
    }
    switch (node->op) {
    case PW_OP_PROPERTY:
        return property(view, node);
    case PW_OP_VARIABLE:
        return (PwValue){.thing = look_up(view, node->variable->slot)};
    case PW_OP_NUMBER:
        return (PwValue){.number = node->number};
    case PW_OP_STRING:
        return (PwValue){.string = node->text};
    case PW_OP_BOOLEAN:
        return (PwValue){.truth = pw_truth(node->number != 0)};
    case PW_OP_SCREEN:
        return (PwValue){.box = pw_edges_of(scene_of(view)->state->screen)};
    case PW_OP_OVERLAP:
        return (PwValue){.box = pw_edges_shared(pw_edges_of(box_of(view, node->left)),
                                                pw_edges_of(box_of(view, node->right)))};
    default:
        return strict(view, node);
    }
}

static PwTruth truth_of(const View *view, const PwNode *node)
{
    if (node->op == PW_OP_VARIABLE) {
        return thing_of(view, node) ? PW_TRUE : PW_UNKNOWN;
    }
    return value_of(view, node).truth;
}

PwTruth reference_rule(Reference *reference, const PwDefinition *rule, guint position)
{
    return all_of(&(View){.reference = reference, .position = position}, rule->conditions);
}
