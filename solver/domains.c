#include "solver/domains.h"

#include "solver/matches.h"
#include "solver/properties.h"

/* So few candidates are quicker to try than to look up. */
#define FEW 4

/* In a large state, waiting for memory costs the most, so a pass asks for it this many candidates early. */
#define AHEAD 8L

typedef struct {
    double key;
    int candidate;
} Keyed;

struct PwIndex {
    PwBoxTree *tree; /* by position, */
    GArray *sorted;  /* or Keyed, by value */
    GArray *loose;   /* int: the candidates whose key is unknown */
};

const GArray *pw_things_of_type(PwEval *eval, const PwType *type)
{
    return type->object ? pw_matches_of(eval, type->object) : pw_scene_members(eval->scene, type);
}

/* Binds `variable` to the candidate at `place`, for the evaluation of an expression that reads `bytes`. */
static inline void bind_candidate(PwEval *eval, const PwVariable *variable, const GArray *candidates,
                                  guint place, PwBytes bytes)
{
    if (place + AHEAD * 2 < candidates->len) {
        const PwCandidate *at = &g_array_index(candidates, PwCandidate, place);
        const PwThing *later = pw_scene_thing(eval->scene, at[AHEAD * 2].thing);
        const PwThing *next = pw_scene_thing(eval->scene, at[AHEAD].thing);
        const char *record = next->widget ? (const char *)next->widget : (const char *)next->shape;
        __builtin_prefetch(&later->classes);
        __builtin_prefetch(&later->shape);
        if (record && bytes.to) {
            __builtin_prefetch(record + bytes.from);
            __builtin_prefetch(record + bytes.to - 1);
        }
    }
    pw_eval_bind(eval, variable, g_array_index(candidates, PwCandidate, place).thing);
}

/* What `node` reads first of a variable's widget or shape. */
static PwBytes first_read(const PwNode *node)
{
    for (; node; node = node->left) {
        if (node->op == PW_OP_PROPERTY && !node->field && node->left->op == PW_OP_VARIABLE) {
            return pw_property_bytes(node->property);
        }
        if (node->right && node->left && !node->left->uses) {
            return first_read(node->right);
        }
    }
    return (PwBytes){0};
}

static GArray *filter(PwEval *eval, const PwQuery *query, const PwVariable *variable, int window,
                      PwTruth floor)
{
    const GArray *things = pw_things_of_type(eval, &variable->type);
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(PwCandidate));
    PwCandidate *all = (PwCandidate *)(void *)g_array_set_size(kept, things->len)->data;
    guint count = 0;
    for (guint i = 0; i < things->len; i++) {
        int thing = g_array_index(things, int, i);
        if (window == PW_ANY_WINDOW || pw_scene_thing(eval->scene, thing)->window == window) {
            all[count++] = (PwCandidate){thing, PW_TRUE};
        }
    }
    g_array_set_size(kept, count);
    pw_eval_spend(eval, things->len);
    for (guint c = 0; c < query->clauses->len; c++) {
        const PwClause *clause = &g_array_index(query->clauses, PwClause, c);
        if (clause->stage != PW_CLAUSE_FILTER || clause->node->uses != pw_slot(variable->slot)) {
            continue;
        }
        PwBytes bytes = first_read(clause->node);
        guint left = 0;
        for (guint i = 0; i < kept->len && eval->work >= 0; i++) {
            bind_candidate(eval, variable, kept, i, bytes);
            PwTruth truth = pw_truth_negated(pw_eval_truth(eval, clause->node), clause->negated);
            all[left] = (PwCandidate){all[i].thing, pw_truth_and(all[i].truth, truth)};
            left += all[left].truth >= floor;
        }
        g_array_set_size(kept, left);
    }
    return kept;
}

PwDomains *pw_domains_new(PwEval *eval, const PwQuery *query, int window, PwTruth floor)
{
    PwDomains *domains = g_new0(PwDomains, 1);
    domains->query = query;
    domains->candidates = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    domains->indexes = g_new0(PwIndex *, query->keys->len);
    for (guint i = 0; i < query->variables->len && !domains->hopeless; i++) {
        const PwVariable *variable = pw_query_variable(query, i);
        GArray *candidates = filter(eval, query, variable, window, floor);
        g_ptr_array_add(domains->candidates, candidates);
        domains->hopeless = candidates->len == 0 && !(query->optional & pw_slot(variable->slot));
    }
    return domains;
}

static void index_free(PwIndex *index)
{
    pw_box_tree_free(index->tree);
    g_array_unref(index->sorted);
    g_array_unref(index->loose);
    g_free(index);
}

void pw_domains_free(PwDomains *domains)
{
    if (domains) {
        for (guint i = 0; i < domains->query->keys->len; i++) {
            g_clear_pointer(&domains->indexes[i], index_free);
        }
        g_free(domains->indexes);
        g_ptr_array_unref(domains->candidates);
        g_free(domains);
    }
}

void pw_domains_replace(PwDomains *domains, guint variable, GArray *candidates_taken)
{
    g_array_unref(domains->candidates->pdata[variable]);
    domains->candidates->pdata[variable] = candidates_taken;
    domains->hopeless |= candidates_taken->len == 0;
    for (guint i = 0; i < domains->query->keys->len; i++) {
        if (g_array_index(domains->query->keys, PwKey, i).variable == variable) {
            g_clear_pointer(&domains->indexes[i], index_free);
        }
    }
}

/* A value as a number to sort by, or NAN. Strings that share a number are told apart by the clause itself. */
static double sort_key(PwEval *eval, const PwNode *node, PwKeyKind kind)
{
    PwValue value = pw_eval(eval, node);
    if (node->kind == PW_KIND_NUMBER) {
        return value.number;
    }
    if (node->kind == PW_KIND_STRING) {
        return value.string ? (double)g_str_hash(value.string) : NAN;
    }
    if (value.thing == PW_NO_THING) {
        return NAN;
    }
    return kind == PW_KEY_OWNER ? pw_scene_thing(eval->scene, value.thing)->owner : value.thing;
}

static int compare_keys(gconstpointer a, gconstpointer b)
{
    const Keyed *first = a;
    const Keyed *second = b;
    return (first->key > second->key) - (first->key < second->key);
}

/* Keys such as `order`, `parent` and `layer` mostly come in order. */
static void sort_keys(GArray *keys)
{
    for (guint i = 1; i < keys->len; i++) {
        if (g_array_index(keys, Keyed, i - 1).key > g_array_index(keys, Keyed, i).key) {
            g_array_sort(keys, compare_keys);
            return;
        }
    }
}

static const PwIndex *index_for(PwDomains *domains, PwEval *eval, guint place)
{
    if (domains->indexes[place]) {
        return domains->indexes[place];
    }
    const PwKey *key = &g_array_index(domains->query->keys, PwKey, place);
    const GArray *candidates = domains->candidates->pdata[key->variable];
    PwBytes bytes = first_read(key->node);
    g_autoptr(GArray) boxes =
        g_array_sized_new(FALSE, FALSE, sizeof(PwBoxEntry), key->kind == PW_KEY_BOX ? candidates->len : 0);
    PwIndex *index = g_new0(PwIndex, 1);
    index->sorted = g_array_new(FALSE, FALSE, sizeof(Keyed));
    index->loose = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < (int)candidates->len && pw_eval_spend(eval, 2); i++) {
        bind_candidate(eval, pw_query_variable(domains->query, key->variable), candidates, i, bytes);
        PwBoxEntry box = {key->kind == PW_KEY_BOX ? pw_eval_box(eval, key->node) : pw_edges_unknown(), i};
        Keyed keyed = {key->kind == PW_KEY_BOX ? NAN : sort_key(eval, key->node, key->kind), i};
        if (pw_edges_known(&box.box)) {
            g_array_append_val(boxes, box);
        } else if (!isnan(keyed.key)) {
            g_array_append_val(index->sorted, keyed);
        } else {
            g_array_append_val(index->loose, i);
        }
    }
    sort_keys(index->sorted);
    index->tree = key->kind == PW_KEY_BOX ? pw_box_tree_new(boxes) : NULL;
    domains->indexes[place] = index;
    return index;
}

/* How many keys are below `limit`, or with `inclusive` not above it. */
static guint rank(const GArray *sorted, double limit, gboolean inclusive)
{
    guint low = 0;
    for (guint high = sorted->len; low < high;) {
        guint middle = low + (high - low) / 2;
        double key = g_array_index(sorted, Keyed, middle).key;
        if (key < limit || (inclusive && key == limit)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The ways to go through the candidates that have been found so far. */
typedef struct {
    const PwIndex *sorted; /* the index with the shortest stretch, or NULL */
    guint from, to;
    int box_key; /* or -1 */
    PwRange range;
    gboolean tight;
    gboolean unknown; /* a probe is unknown, so a clause cannot be true */
} Route;

gboolean pw_access_is_tight(const PwAccess *access)
{
    return access->op == PW_OP_EQ || access->op >= PW_OP_CONTAINS;
}

static void consider_box(Route *route, PwEval *eval, const PwAccess *access)
{
    PwEdges probe = pw_eval_box(eval, access->probe);
    if (!pw_edges_known(&probe)) {
        route->unknown = TRUE;
        return;
    }
    if (route->box_key < 0 || (route->box_key != (int)access->key && !route->tight)) {
        route->box_key = (int)access->key;
        route->range = pw_range_all();
    }
    if (route->box_key == (int)access->key) {
        pw_range_narrow(&route->range, access->op, access->swapped, &probe, access->tolerance);
        route->tight |= pw_access_is_tight(access);
    }
}

static void consider_value(Route *route, PwDomains *domains, PwEval *eval, const PwAccess *access)
{
    double low = sort_key(eval, access->probe, PW_KEY_VALUE);
    double high = low;
    if (isnan(low)) {
        route->unknown = TRUE;
        return;
    }
    if (access->op == PW_OP_PARTOF) {
        high = pw_state_widget(eval->scene->state, (int)low)->end - 1;
    } else if (access->op != PW_OP_EQ && (access->op <= PW_OP_LE) != access->swapped) {
        low = -INFINITY;
    } else if (access->op != PW_OP_EQ) {
        high = INFINITY;
    }
    const PwIndex *index = index_for(domains, eval, access->key);
    guint from = rank(index->sorted, low, FALSE);
    guint to = rank(index->sorted, high, TRUE);
    if (index == route->sorted) {
        route->from = MAX(route->from, from);
        route->to = MAX(route->from, MIN(route->to, to));
    } else if (to - from < route->to - route->from) {
        route->sorted = index;
        route->from = from;
        route->to = to;
    }
}

/* Considers the accesses that are `tight`, or the others. */
static void find_route(Route *route, PwDomains *domains, PwEval *eval, guint variable, PwSlots bound,
                       gboolean tight)
{
    const PwQuery *query = domains->query;
    eval->work -= query->accesses->len;
    for (guint i = 0; i < query->accesses->len; i++) {
        const PwAccess *access = &g_array_index(query->accesses, PwAccess, i);
        const PwKey *key = &g_array_index(query->keys, PwKey, access->key);
        if (key->variable != variable || (access->probe->uses & ~bound) ||
            pw_access_is_tight(access) != tight) {
            continue;
        }
        if (key->kind == PW_KEY_BOX) {
            consider_box(route, eval, access);
        } else if (tight || !route->tight) {
            consider_value(route, domains, eval, access);
        }
    }
}

gboolean pw_domains_visit(PwDomains *domains, PwEval *eval, guint variable, PwSlots bound, PwTruth floor,
                          PwVisitor visitor, gpointer data)
{
    guint count = ((GArray *)domains->candidates->pdata[variable])->len;
    Route route = {.to = count, .box_key = -1};
    if (count > FEW) {
        find_route(&route, domains, eval, variable, bound, TRUE);
    }
    if (route.to - route.from > FEW) {
        find_route(&route, domains, eval, variable, bound, FALSE);
    }
    if (route.unknown && floor == PW_TRUE) {
        return TRUE;
    }
    const PwIndex *index = route.sorted;
    guint stretch = route.to - route.from;
    if (route.box_key >= 0 && stretch > FEW && (route.tight || stretch > count / 2)) {
        index = index_for(domains, eval, route.box_key);
        route.to = route.from;
        if (!pw_box_tree_visit(index->tree, &route.range, visitor, data)) {
            return FALSE;
        }
    }
    for (guint i = route.from; i < route.to; i++) {
        if (!visitor(index ? g_array_index(index->sorted, Keyed, i).candidate : (int)i, data)) {
            return FALSE;
        }
    }
    for (guint i = 0; index && floor != PW_TRUE && i < index->loose->len; i++) {
        if (!visitor(g_array_index(index->loose, int, i), data)) {
            return FALSE;
        }
    }
    return TRUE;
}
