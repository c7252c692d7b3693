#include "base/error.h"
#include "doc_examples.h"
#include "report_scratch.h"
#include "runner/execute/weave.h"

#define OBJECT(name) name " = { variables { text t; } constraints { t.string == 'x'; } }\n"

/* The names of the script's test points and the functions that the program is told of; NULL if it is refused.
 */
static char *load(const char *text, GError **error)
{
    scratch_write("w", text);
    g_autoptr(PwSpecs) specs = pw_specs_parse(OBJECT("Modified") OBJECT("Saved"), "spec", ".", NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_ptr_array_add(paths, "w");
    g_autoptr(PwWeave) weave = pw_weave_load(paths, specs, error);
    if (!weave) {
        return NULL;
    }
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < weave->advices->len; i++) {
        const PwAdvice *advice = weave->advices->pdata[i];
        g_string_append_printf(out, "%u %s\n", advice->point, advice->name);
    }
    g_autofree char *functions = pw_weave_format(weave);
    return g_string_free(g_string_append(out, functions), FALSE);
}

static void test_as_people_save_it(void)
{
    static const char *const texts[] = {
        "title one\naround save\nguicop Saved\ntitle two\nwhen A::b(int)\nguicop Modified\n",
        "\xEF\xBB\xBFTITLE\tone\r\n\r\n  Around save()  // both\r\nGUICop Saved\r\n# next\r\ntitle two \r\n"
        "when void A::b( int );\r\nguicop Modified",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *read = load(texts[i], NULL);
        g_assert_cmpstr(read, ==,
                        "0 weave one: Saved before save\n1 weave one: Saved after save\n"
                        "2 weave two: Modified when A::b(int)\n3 save\n1 A::b(int)");
    }
}

static void test_manual(void)
{
    g_autoptr(GPtrArray) examples = doc_examples("weaver.md", "weave");
    g_autofree char *read = load(examples->pdata[0], NULL);
    g_assert_true(g_str_has_suffix(read, "\n3 Editor::save\n2 Editor::saveAs(const QString &path)"));
}

static void test_faults_are_named(void)
{
    static const char *const texts[][2] = {
        {"title t\nbefor save\n", "w:2:1: unknown word 'befor'; did you mean 'before'?*"},
        {"title t\nguicop Saved\n", "w:2:8: say first where to check it*"},
        {"after save\nguicop Savd\n", "w:2:8: *'Saved'*"},
        {"after save\nguicop\n", "w:2:7: expected the name of an object*"},
        {"after\nguicop Saved\n", "w:1:6: expected a function*"},
        {"after Editor:save\nguicop Saved\n", "w:1:7: expected a function*"},
        {"after Editor#save\nguicop Saved\n", "w:1:7: expected a function*"},
        {"after save(\nguicop Saved\n", "w:1:7: expected a function*"},
        {"after save\ntitle t\nafter load\nguicop Saved\n", "w:1:1: this block checks nothing*"},
        {"after save\nguicop Saved\nbefore load", "w:3:1: this block checks nothing*"},
        {"immediately before save\n", "w:1:*'immediately' goes before 'after' or 'around'*"},
        {"# nothing\n", "w: it weaves nothing"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        GError *error = NULL;
        g_assert_null(load(texts[i][0], &error));
        scratch_assert_error(&error, PW_ERROR_INPUT, texts[i][1]);
    }
}

static void test_names(void)
{
    static const struct {
        const char *written, *symbol;
        gboolean own, library; /* whether it matches there */
    } cases[] = {
        {"save", "save", TRUE, TRUE},
        {"save(int n)", "save", TRUE, TRUE},
        {"save", "autosave", FALSE, FALSE},
        {"save()", "app::Editor::save(QString const&) const", TRUE, FALSE},
        {"Editor::save", "(anonymous namespace)::Editor::save[abi:cxx11]()", TRUE, TRUE},
        {"Editor::save", "TextEditor::save()", FALSE, FALSE},
        {"Editor::save", "Editor::save()::{lambda()#1}::operator()() const", FALSE, FALSE},
        {"Editor::~Editor", "Editor::~Editor()", TRUE, TRUE},
        {"Editor", "Editor::~Editor()", FALSE, FALSE},
        {"Editor::operator==", "Editor::operator==(Editor const&) const", TRUE, TRUE},
        {"Editor::operator()", "Editor::operator()(int)", TRUE, TRUE},
        {"List::add", "std::pair<int, bool> List<std::map<int, char> >::add<int>(int)", TRUE, TRUE},
        {"add<int>", "void add<char>(char)", FALSE, FALSE},
        {"static char *open(const char *path, Map<int, int> &m)", "open(char const*, Map<int, int>&)", TRUE,
         TRUE},
        {"open(char)", "open(char const*)", FALSE, FALSE},
        {"open(int)", "open(unsigned int)", FALSE, FALSE},
        {"open(int)", "open(int, int)", FALSE, FALSE},
        {"open(const std::string &)",
         "open(std::__cxx11::basic_string<char, std::char_traits<char> > const&)", TRUE, TRUE},
        {"libedit.so:Editor::save", "Editor::save()", TRUE, TRUE},
        {"Editor.save", "Editor::save()", FALSE, FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PwFunctionName) written = pw_function_name_parse(cases[i].written);
        g_autofree char *line = pw_function_name_format(written);
        g_autoptr(PwFunctionName) name = pw_function_name_parse(line);
        if (pw_function_name_matches(name, cases[i].symbol, TRUE) != cases[i].own ||
            pw_function_name_matches(name, cases[i].symbol, FALSE) != cases[i].library) {
            g_test_fail_printf("%s against %s", cases[i].written, cases[i].symbol);
        }
    }
}

static void test_nearest(void)
{
    static const char *const names[] = {"org.app.Dialog.close", "org.app.About.close",
                                        "app::Editor::load(int)", "main"};
    static const char *const cases[][2] = {
        {"About.clos", "org.app.About.close"}, {"Editor::lod", "app::Editor::load(int)"}, {"mian", "main"}};
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_ptr_array_add(candidates, (gpointer)names[i]);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PwFunctionName) name = pw_function_name_parse(cases[i][0]);
        g_assert_cmpstr(pw_function_name_nearest(name, candidates), ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_add_test("/weave/as-people-save-it", test_as_people_save_it);
    scratch_add_test("/weave/manual", test_manual);
    scratch_add_test("/weave/faults-are-named", test_faults_are_named);
    g_test_add_func("/weave/names", test_names);
    g_test_add_func("/weave/nearest", test_nearest);
    return g_test_run();
}
