#include "generate.h"

#include <string.h>

#define MAX_SCOPE 4
#define GRID 9

typedef struct {
    GRand *random;
    GString *out;
    const char *types[MAX_SCOPE]; /* of v0, v1 and so on */
    int scope;
    int objects;     /* how many of O0 and O1 are defined */
    gboolean past;   /* may be used here */
    gboolean future; /* may be used here */
} Writer;

/* In a template, a capital after % is replaced: T by a condition, U by one that does not wait, A by an atom,
 * N by a number, S by a string, B by a box, P by a positional expression, V by a variable, and W by a widget.
 */
static void expand(Writer *writer, const char *template, int depth);

static int below(GRand *random, int limit)
{
    return g_rand_int_range(random, 0, limit);
}

/* One of `choices`, which "|" separates. */
static char *pick(GRand *random, const char *choices)
{
    g_auto(GStrv) all = g_strsplit(choices, "|", -1);
    return g_strdup(*all ? all[below(random, (int)g_strv_length(all))] : "");
}

static void expand_one(Writer *writer, const char *choices, int depth)
{
    g_autofree char *template = pick(writer->random, choices);
    expand(writer, template, depth);
}

static void declare(Writer *writer, const char *separator)
{
    static const char *const types[] = {
        "rectangle", "rectangle", "text",   "text",    "shape",  "line",  "triangle", "polygon",
        "ellipse",   "widget",    "widget", "control", "button", "label", "O0",       "O1",
    };
    int kinds = (int)G_N_ELEMENTS(types) - 2;
    gboolean object = writer->objects && below(writer->random, 4) == 0;
    const char *type =
        types[object ? kinds + below(writer->random, writer->objects) : below(writer->random, kinds)];
    g_string_append_printf(writer->out, "%s v%d%s", type, writer->scope, separator);
    writer->types[writer->scope++] = type;
}

static void write_binders(Writer *writer, const char *word, const char *rest, int depth)
{
    int outer = writer->scope;
    g_string_append(writer->out, word);
    for (int left = 1 + below(writer->random, MIN(3, MAX_SCOPE - outer)); left > 0; left--) {
        declare(writer, left > 1 ? ", " : "");
    }
    expand_one(writer, rest, depth);
    writer->scope = outer;
}

/* A variable and one of the properties that its type has: those of a text, a widget, an object or any other.
 */
static void write_property(Writer *writer, const char *const choices[4], int depth)
{
    int variable = below(writer->random, writer->scope);
    const char *type = writer->types[variable];
    int row = 3;
    if (strcmp(type, "text") == 0 || strcmp(type, "shape") == 0) {
        row = 0;
    } else if (strstr("widget control button label", type)) {
        row = 1;
    } else if (*type == 'O') {
        row = 2;
    }
    g_string_append_printf(writer->out, "v%d", variable);
    expand_one(writer, choices[row], depth);
}

static void write_condition(Writer *writer, int depth)
{
    int choice = depth > 0 ? below(writer->random, 12) : 11;
    if (writer->scope == 0 ? choice > 3 : choice < 2 && writer->scope < MAX_SCOPE) {
        write_binders(writer, below(writer->random, 2) ? "(forall " : "(exists ",
                      ": %T)| where %A: %T)| where %T: %T)", depth);
    } else if (choice == 2 && writer->past) {
        expand_one(writer, "(previous %T)|(once %T)|(event.name == 'a' implies %T)", depth);
    } else if ((choice == 3 || choice == 4) && writer->future) {
        expand_one(writer,
                   "(next %T)|(always %T)|(eventually within 1 steps %T)|(eventually within 2 steps %T)|"
                   "(eventually within 15 ms %T)",
                   depth);
    } else if (choice < 9) {
        expand_one(writer,
                   "(%T and %T)|(%T and %T)|(%T or %T)|(%T or %T)|(%T xor %T)|(%T implies %T)|(not %T)",
                   depth);
    } else {
        expand(writer, "%A", depth);
    }
}

static void write_part(Writer *writer, char part, int depth)
{
    static const char *const flags[] = {".filled|.elided", ".enabled|.checked", "|.stock", ".filled|"};
    static const char *const numbers[] = {".x|.right|.lost|.height", ".x|.y|.width|.min_width",
                                          ".x|.width|.p", ".x|.y|.bottom|.width|.local_x"};
    static const char *const strings[] = {".string|.full", ".name|.role", ".path", ".kind|.color"};
    static const char *const boxes[] = {"|||.ink", "|||.visible|.parent", "", "||||.widget"};
    static const char *const widgets[] = {".widget|.window", "||.parent", ".widget", ".widget"};
    static const char *const bare[] = {"", "", "", ""};
    gboolean leaf = depth <= 0 || below(writer->random, 4) > 0;
    gboolean constant = below(writer->random, 4) == 0;
    if (part == 'A') {
        expand_one(
            writer,
            "%P|%P|%P|%P|%P|%P|%F|%N == %N|%N != %N|%N < %N|%N <= %N|%N > %N|%N >= %N|%S == %S|%S != %S|"
            "%S textsubstring %S|%S textsmaller %S|%S charsmaller %S|%S matches '^a.?[0-9]'|%V partof %W|"
            "%V partof %V|%W == %W|%V != %V|(%P) == (%P)|overlap(%B, %B) == screen|true",
            depth);
    } else if (part == 'P') {
        expand(writer, "%B ", depth);
        expand_one(
            writer,
            "leftto %B|rightof %B|above %B|below %B|contains %B|encloses %B|encloses %B|over %B|over %B|"
            "leftaligned %B|rightaligned %B within 1|topaligned %B within 2|bottomaligned %B|"
            "hcentered %B within 1|vcentered %B|smaller %B|equal %B",
            depth);
    } else if (part == 'N' && !leaf && constant && writer->scope < MAX_SCOPE) {
        write_binders(writer, "count(", ": %U)| where %A: %U)", depth - 1);
    } else if (part == 'N' && (!leaf || constant)) {
        expand_one(writer,
                   leaf ? "0|1|2|3|4.5"
                        : "(%N + %N)|(%N - %N)|%N * %N|%N / 2|0 / %N|-%N|abs(%N)|min(%N, %N)|max(%N, %N, 1)|"
                          "length(%S)|number(%S)|(%P).width",
                   depth);
    } else if (part == 'S' && (!leaf || constant)) {
        expand_one(writer, leaf ? "'a'|'a2'|''|'7'" : "(%S textconcatenate %S)|lower(%S)|stem(%S)", depth);
    } else if (part == 'B' && !leaf) {
        expand_one(writer, "(%P)|(%P)|(%P)|(%V encloses %V)|overlap(%B, %B)|screen", depth);
    } else {
        const char *const *tables[] = {flags, numbers, strings, boxes, widgets, bare};
        static const char parts[] = "FNSBWV";
        write_property(writer, tables[strchr(parts, part) - parts], depth);
    }
}

static void expand(Writer *writer, const char *template, int depth)
{
    for (const char *p = template; *p; p++) {
        if (*p != '%') {
            g_string_append_c(writer->out, *p);
        } else if (*++p == 'T' || *p == 'U') {
            gboolean future = writer->future;
            writer->future &= *p == 'T';
            write_condition(writer, depth - 1);
            writer->future = future;
        } else {
            write_part(writer, *p, *p == 'A' ? MAX(depth, 2) : depth - (*p != 'P'));
        }
    }
}

static void write_object(Writer *writer)
{
    g_string_append_printf(writer->out, "O%d = { variables { ", writer->objects);
    for (int left = 1 + below(writer->random, MAX_SCOPE); left > 0; left--) {
        declare(writer, "; ");
    }
    expand_one(writer,
               "} properties { p = 1; }|} properties { p = 2; }|} properties { p = %V.x; }|"
               "} properties { p = %V.y; X = %V.x; WIDTH = %V.width - 2; }",
               0);
    expand_one(writer,
               " constraints { %T; } }\n| constraints { %P; %T; } }\n| constraints { %P; %P; %A; } }\n", 3);
    writer->scope = 0;
    writer->objects++;
}

char *generate_spec(GRand *random, gboolean temporal)
{
    Writer writer = {.random = random, .out = g_string_new(NULL), .past = temporal};
    for (int left = below(random, 3); left > 0; left--) {
        write_object(&writer);
    }
    writer.future = temporal;
    expand_one(&writer, "rule r { %T; }\n|rule r { %T; }\n|rule r { %T; %T; }\n", 4);
    return g_string_free(writer.out, FALSE);
}

static PwBox random_box(GRand *random)
{
    return (PwBox){below(random, GRID), below(random, GRID) / 2.0, below(random, GRID), below(random, GRID)};
}

static const char *random_text(GRand *random)
{
    static const char *const texts[] = {"a", "A", "a2", "a10", "b", "", "7", "ä"};
    return texts[below(random, G_N_ELEMENTS(texts))];
}

static void add_widgets(GRand *random, PwState *state)
{
    static const PwRole roles[] = {PW_ROLE_BUTTON, PW_ROLE_BUTTON, PW_ROLE_LABEL, PW_ROLE_PANEL,
                                   PW_ROLE_ENTRY};
    int parent = PW_NO_WIDGET;
    for (int i = 0, count = below(random, 10); i < count; i++) {
        while (parent != PW_NO_WIDGET && below(random, parent ? 2 : 8) == 0) {
            parent = pw_state_widget(state, parent)->parent;
        }
        PwWidget *widget = pw_state_add_widget(state, roles[below(random, G_N_ELEMENTS(roles))], parent);
        widget->box = widget->clip = random_box(random);
        widget->visible = random_box(random);
        widget->name = random_text(random);
        widget->flags =
            (below(random, 4) ? PW_WIDGET_ENABLED : 0) | (below(random, 2) ? PW_WIDGET_CHECKED : 0);
        widget->min_width = below(random, 4);
        widget->handle = below(random, 8) ? count - i : 0;
        parent = i;
    }
}

static void add_shape(GRand *random, PwState *state)
{
    static const PwShapeKind kinds[] = {
        PW_SHAPE_RECTANGLE, PW_SHAPE_RECTANGLE, PW_SHAPE_RECTANGLE, PW_SHAPE_TEXT,    PW_SHAPE_TEXT,
        PW_SHAPE_TEXT,      PW_SHAPE_LINE,      PW_SHAPE_POLYGON,   PW_SHAPE_ELLIPSE,
    };
    PwBox box = random_box(random);
    PwShape *shape = pw_state_add_shape(state, kinds[below(random, G_N_ELEMENTS(kinds))], box);
    shape->widget =
        state->widgets->len && below(random, 12) ? below(random, pw_state_n_widgets(state)) : PW_NO_WIDGET;
    shape->filled = below(random, 2);
    shape->color = below(random, 3) ? 0xFF : 0;
    if (shape->kind == PW_SHAPE_TEXT) {
        shape->text = (PwText){random_text(random), random_text(random), random_box(random),
                               .lost = below(random, 3), .elided = below(random, 2)};
    }
    int corners = shape->kind == PW_SHAPE_POLYGON ? 3 + below(random, 2) : 2 * (shape->kind == PW_SHAPE_LINE);
    for (int i = 0; i < corners; i++) {
        pw_state_add_point(state, shape,
                           (PwPoint){box.x + box.width * (i % 2), box.y + box.height * (i > 0)});
    }
}

PwState *generate_state(GRand *random, const PwState *before)
{
    PwState *state = pw_state_new();
    state->screen = (PwBox){0, 0, 12, 10};
    state->has_widgets = below(random, 12) > 0;
    state->has_shapes = below(random, 12) > 0;
    state->event.time = before ? before->event.time + 5 * below(random, 4) : 0;
    if (below(random, 4)) {
        state->event.action = "click";
        state->event.name = below(random, 2) ? "a" : "b";
    }
    if (state->has_widgets) {
        add_widgets(random, state);
    }
    for (int left = state->has_shapes ? below(random, 22) : 0; left > 0; left--) {
        add_shape(random, state);
    }
    pw_state_link(state);
    return state;
}
