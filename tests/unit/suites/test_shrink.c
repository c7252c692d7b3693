/* The shrinker against simulated programs. A step is `key NAME`, or a `type`; a program says which steps it
 * could play, and whether the fault showed. */
#include "suites/shrink.h"

#include <string.h>

/* A launch takes about as long as this many steps. */
#define LAUNCH_COST 15

typedef gboolean (*Program)(GPtrArray *steps, GPtrArray *played, gconstpointer fault);

typedef struct {
    guint trials;
    guint cost; /* in steps, launches included */
} Effort;

static const char *text_at(GPtrArray *steps, guint index)
{
    return ((PwStep *)steps->pdata[index])->text;
}

/* A word that starts with "=" is a text to type. */
static void add_word(GPtrArray *steps, const char *word)
{
    gboolean typed = *word == '=';
    g_ptr_array_add(steps, pw_step_new(typed ? PW_VERB_TYPE : PW_VERB_KEY, NULL, word + typed));
}

static GPtrArray *from_words(const char *words)
{
    g_auto(GStrv) split = g_strsplit(words, " ", -1);
    GPtrArray *steps = pw_steps_new();
    for (char **word = split; *word; word++) {
        add_word(steps, *word);
    }
    return steps;
}

static char *to_words(GPtrArray *steps)
{
    GString *words = g_string_new(NULL);
    for (guint i = 0; i < steps->len; i++) {
        g_string_append(words, i ? " " : "");
        g_string_append(words, ((PwStep *)steps->pdata[i])->verb == PW_VERB_TYPE ? "=" : "");
        g_string_append(words, text_at(steps, i));
    }
    return g_string_free(words, FALSE);
}

static void assert_no_step_can_go(GPtrArray *steps, Program program, gconstpointer fault)
{
    for (guint i = 0; i <= steps->len; i++) {
        g_autoptr(GPtrArray) fewer = g_ptr_array_new();
        g_autoptr(GPtrArray) played = g_ptr_array_new();
        g_ptr_array_extend(fewer, steps, NULL, NULL);
        if (i < steps->len) {
            g_ptr_array_remove_index(fewer, i);
        }
        g_assert_cmpint(program(fewer, played, fault), ==, i == steps->len);
    }
}

/* Shrinks `steps`, checking what must hold of every run. Adds to `effort`, and returns the result's words. */
static char *shrink(GPtrArray *steps, Program program, gconstpointer fault, Effort *effort)
{
    g_autoptr(PwShrinker) shrinker = pw_shrinker_new(steps);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (GPtrArray *proposal; (proposal = pw_shrinker_propose(shrinker));) {
        g_assert_true(g_hash_table_add(seen, to_words(proposal)));
        g_autoptr(GPtrArray) played = g_ptr_array_new();
        gboolean shown = program(proposal, played, fault);
        effort->trials++;
        effort->cost += LAUNCH_COST + played->len;
        if (shown) {
            pw_shrinker_accept(shrinker, played);
        }
    }
    g_assert_null(pw_shrinker_propose(shrinker));
    assert_no_step_can_go(pw_shrinker_best(shrinker), program, fault);
    return to_words(pw_shrinker_best(shrinker));
}

/* Plays every step, and fails if their words match the pattern `fault`. */
static gboolean play_pattern(GPtrArray *steps, GPtrArray *played, gconstpointer fault)
{
    g_autofree char *words = to_words(steps);
    g_ptr_array_extend(played, steps, NULL, NULL);
    return g_regex_match_simple(fault, words, 0, 0);
}

static void assert_shrinks(const char *words, const char *pattern, const char *expected, guint most_trials)
{
    g_autoptr(GPtrArray) steps = from_words(words);
    Effort effort = {0};
    g_autofree char *result = shrink(steps, play_pattern, pattern, &effort);
    g_assert_cmpstr(result, ==, expected);
    g_assert_cmpuint(effort.trials, <=, most_trials);
}

static void test_edges(void)
{
    assert_shrinks("", "", "", 0);
    assert_shrinks("a", "a", "a", 1);
    assert_shrinks("a b c", "", "", 2);
    assert_shrinks("a b c", "a b c", "a b c", 5);
    assert_shrinks("a a a a a a a a", "a a a", "a a a", 4);
    /* The finding came late, so the last steps do not matter. */
    assert_shrinks("a b c d e f g h i j k l m n", "c", "c", 14);
}

static void test_groups(void)
{
    assert_shrinks("a o c z", "^a (o c )?z", "a z", 10);
    assert_shrinks("a o p c z", "^a (o p c )?z", "a z", 16);
    assert_shrinks("a m t n u z", "^a (m t n u )?z", "a z", 24);
    assert_shrinks("o a c b z", "^(o a c|a) b z", "a b z", 20);
    /* Too long for every pair to be tried. */
    assert_shrinks("t a b c d e f g t z", "^(t a b c d e f g t|a b c d e f g) z", "a b c d e f g z", 60);
    assert_shrinks("m t a b c d e m t z", "^(m t a b c d e m t|a b c d e) z", "a b c d e z", 50);
}

static void test_texts(void)
{
    assert_shrinks("a =it's b =other z", "'.*=.* z", "=' = z", 24);
    assert_shrinks("={home}/x z", "o.* z", "={home} z", 8);
    /* Step b is needed only while the text is long. */
    assert_shrinks("=xy b z", "=xy b z|=x (b )?z", "=x z", 12);

    g_autofree char *name = g_strnfill(300, 'a');
    g_autofree char *words = g_strdup_printf("o =%s z", name);
    g_autofree char *expected = g_strdup_printf("o =%.256s z", name);
    assert_shrinks(words, "o =a{256,} z", expected, 18);
}

/* A program of places: the main window, menus and modal dialogs. The control `pXcY` is the Yth of place X. */
#define PLACES 10
#define CONTROLS 10
#define FIRST_DIALOG 6

typedef struct {
    int place, control;
} Control;

/* The fault shows when these controls have been used in this order. */
typedef struct {
    Control controls[3];
    guint length;
} Sequence;

/* The main window's controls 1 to 5 open the menus, each menu's control 0 opens a dialog, the last menu's
 * excepted, and a dialog's controls 0 and 1 close it. */
static int place_after(Control used)
{
    if (used.place == 0) {
        return used.control < FIRST_DIALOG ? used.control : 0;
    }
    if (used.place < FIRST_DIALOG) {
        return used.control == 0 ? (FIRST_DIALOG + used.place - 1) % PLACES : 0;
    }
    return used.control < 2 ? 0 : used.place;
}

static guint advance(const Sequence *fault, guint matched, Control used)
{
    return matched + (memcmp(&fault->controls[matched], &used, sizeof used) == 0);
}

static gboolean play_places(GPtrArray *steps, GPtrArray *played, gconstpointer data)
{
    const Sequence *fault = data;
    int place = 0;
    guint matched = 0;
    for (guint i = 0; i < steps->len && matched < fault->length; i++) {
        Control used = {text_at(steps, i)[1] - '0', text_at(steps, i)[3] - '0'};
        if (used.place == place) {
            g_ptr_array_add(played, steps->pdata[i]);
            matched = advance(fault, matched, used);
            place = place_after(used);
        }
    }
    return matched == fault->length;
}

/* A random walk of 100 to 400 steps that ends in a fault of `length` controls, which it also makes up. */
static GPtrArray *walk_to_fault(GRand *random, guint length, Sequence *fault)
{
    for (;;) {
        fault->length = length;
        for (guint i = 0; i < length; i++) {
            fault->controls[i] =
                (Control){g_rand_int_range(random, 0, PLACES), g_rand_int_range(random, 6, CONTROLS)};
        }
        g_autoptr(GPtrArray) steps = pw_steps_new();
        guint matched = 0;
        for (int place = 0; matched < length && steps->len < 400;) {
            Control used = {place, g_rand_int_range(random, 0, CONTROLS)};
            add_word(steps, (char[]){'p', (char)('0' + used.place), 'c', (char)('0' + used.control), '\0'});
            matched = advance(fault, matched, used);
            place = place_after(used);
        }
        if (matched == length && steps->len >= 100) {
            return g_steal_pointer(&steps);
        }
    }
}

static guint shortest_repro(const Sequence *fault)
{
    guint steps = 0;
    int place = 0;
    for (const Control *next = fault->controls; next < fault->controls + fault->length; next++) {
        if (next->place != place) {
            steps += (place != 0) + (next->place > 0) + (next->place >= FIRST_DIALOG);
        }
        steps++;
        place = place_after(*next);
    }
    return steps;
}

typedef struct {
    guint length;
    Effort mean; /* upper bounds */
    guint most_trials;
} WalkCase;

static void test_walks(gconstpointer data)
{
    const WalkCase *bounds = data;
    const guint rounds = 100;
    g_autoptr(GRand) random = g_rand_new_with_seed(bounds->length);
    Effort total = {0};
    guint shortest = 0;
    guint most_trials = 0;
    for (guint round = 0; round < rounds; round++) {
        Sequence fault;
        g_autoptr(GPtrArray) steps = walk_to_fault(random, bounds->length, &fault);
        guint before = total.trials;
        g_autofree char *result = shrink(steps, play_places, &fault, &total);
        most_trials = MAX(most_trials, total.trials - before);
        shortest += (strlen(result) + 1) / sizeof "p0c0" == shortest_repro(&fault);
    }
    g_test_message("mean %u trials, most %u; mean cost %u; shortest in %u of %u", total.trials / rounds,
                   most_trials, total.cost / rounds, shortest, rounds);
    g_assert_cmpuint(total.trials / rounds, <=, bounds->mean.trials);
    g_assert_cmpuint(total.cost / rounds, <=, bounds->mean.cost);
    g_assert_cmpuint(most_trials, <=, bounds->most_trials);
    g_assert_cmpuint(shortest, >=, rounds * 95 / 100);
}

/* Fails for an arbitrary share of the lists that end in z: nothing that the shrinker assumes holds. */
static gboolean play_erratic(GPtrArray *steps, GPtrArray *played, gconstpointer original)
{
    g_autofree char *words = to_words(steps);
    g_ptr_array_extend(played, steps, NULL, NULL);
    return g_str_equal(words, original) || (g_str_has_suffix(words, "z") && g_str_hash(words) % 7 < 2);
}

static void test_erratic(void)
{
    static const char *const words[] = {"a", "b", "c", "d", "e", "=xyz", "=é{home}"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GPtrArray) steps = pw_steps_new();
        for (int left = g_rand_int_range(random, 0, 40); left > 0; left--) {
            add_word(steps, words[g_rand_int_range(random, 0, G_N_ELEMENTS(words))]);
        }
        add_word(steps, "z");
        g_autofree char *original = to_words(steps);
        Effort effort = {0};
        g_free(shrink(steps, play_erratic, original, &effort));
        g_assert_cmpuint(effort.trials, <=, 10 + 4 * steps->len);
    }
}

int main(int argc, char **argv)
{
    static const WalkCase single = {1, {6, 115}, 24};
    static const WalkCase pair = {2, {40, 1200}, 85};
    static const WalkCase triple = {3, {65, 2350}, 110};
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shrink/edges", test_edges);
    g_test_add_func("/shrink/groups", test_groups);
    g_test_add_func("/shrink/texts", test_texts);
    g_test_add_data_func("/shrink/walks/single", &single, test_walks);
    g_test_add_data_func("/shrink/walks/pair", &pair, test_walks);
    g_test_add_data_func("/shrink/walks/triple", &triple, test_walks);
    g_test_add_func("/shrink/erratic", test_erratic);
    return g_test_run();
}
