/* The decisions about a launch that need no process. */
#include "runner/desktop/placement.h"
#include "runner/process/crash.h"
#include "runner/process/lcov.h"
#include "runner/process/modules.h"

#define PROGRAM "/usr/bin/editor"
#define MAPS                                                                                                 \
    "1000-2000 r-xp 00000000 fe:00 11    " PROGRAM "\n"                                                      \
    "2000-3000 r-xp 00000000 fe:00 12    /usr/lib/libcrypto.so.3\n"                                          \
    "3000-4000 rwxp 00000000 00:00 0 \n"                                                                     \
    "4000-5000 r--p 00000000 00:00 0     [heap]\n"
#define JVM_MAPS MAPS "8000-9000 r-xp 00000000 fe:00 13 /usr/lib/jvm/lib/server/libjvm.so\n"

static void test_fatal_signals(void)
{
    static const struct {
        const char *what;
        PwSignal signal;
        gboolean fatal;
    } cases[] = {
        {"null pointer", {SIGSEGV, SEGV_MAPERR, 0, 0x1100, .caught = TRUE, .maps = MAPS}, TRUE},
        {"write to a constant", {SIGSEGV, SEGV_ACCERR, 0x1800, 0x1100, .caught = TRUE, .maps = MAPS}, TRUE},
        {"call into the heap", {SIGSEGV, SEGV_ACCERR, 0x4100, 0x4100, .caught = TRUE, .maps = MAPS}, TRUE},
        {"write barrier", {SIGSEGV, SEGV_ACCERR, 0x4100, 0x1100, .caught = TRUE, .maps = MAPS}, FALSE},
        {"the same, unhandled", {SIGSEGV, SEGV_ACCERR, 0x4100, 0x1100, .maps = MAPS}, TRUE},
        {"generated code", {SIGSEGV, SEGV_MAPERR, 0, 0x3100, .caught = TRUE, .maps = MAPS}, FALSE},
        {"healthy JVM", {SIGSEGV, SEGV_MAPERR, 0, 0x8100, .caught = TRUE, .maps = JVM_MAPS}, FALSE},
        {"JVM that gives up", {SIGABRT, SI_TKILL, 0, 0x2100, .caught = TRUE, .maps = JVM_MAPS}, TRUE},
        {"processor test", {SIGILL, ILL_ILLOPN, 0x2100, 0x2100, .caught = TRUE, .maps = MAPS}, FALSE},
        {"own trap", {SIGILL, ILL_ILLOPN, 0x1100, 0x1100, .caught = TRUE, .maps = MAPS}, TRUE},
        {"pipeline", {SIGPIPE, SI_USER, 0, 0x2100, .maps = MAPS}, FALSE},
        {"program's broken pipe", {SIGPIPE, SI_USER, 0, 0x2100, .foremost = TRUE, .maps = MAPS}, TRUE},
        {"ignored", {SIGPIPE, SI_USER, 0, 0x2100, .ignored = TRUE, .foremost = TRUE, .maps = MAPS}, FALSE},
        {"asked to end", {SIGTERM, SI_USER, 0, 0x2100, .foremost = TRUE, .maps = MAPS}, FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        PwSignal signal = cases[i].signal;
        signal.program = PROGRAM;
        if (pw_crash_is_fatal(&signal) != cases[i].fatal) {
            g_test_fail_printf("%s is misjudged", cases[i].what);
        }
    }
}

static void test_own_modules(void)
{
    g_assert_true(pw_module_is_own(PROGRAM, PROGRAM));
    g_assert_true(pw_module_is_own("/usr/lib/x86_64-linux-gnu/libeditor.so.0", PROGRAM));
    g_assert_true(pw_module_is_own("/usr/lib/x86_64-linux-gnu/editor/spelling.so", PROGRAM));
    g_assert_true(pw_module_is_own("/home/a/build/.libs/libcore.so", PROGRAM));
    g_assert_false(pw_module_is_own("/usr/lib/x86_64-linux-gnu/libxml2.so.2", PROGRAM));
    g_assert_false(pw_module_is_own("/opt/gnome/lib/libgtk-3.so.0", PROGRAM));
    g_assert_false(pw_module_is_own("/opt/panewalk/lib/panewalk/libpanewalk-probe.so", PROGRAM));
    g_assert_false(pw_module_is_own("[vdso: 7]", PROGRAM));
}

static void test_library_mapped_twice(void)
{
    g_autoptr(GArray) modules = pw_maps_modules("100000-200000 r--p 00000000 fe:00 1 /a b.so\n"
                                                "200000-220000 r--p 00000000 fe:00 1 /a b.so\n"
                                                "220000-240000 r-xp 00020000 fe:00 1 /a b.so\n"
                                                "240000-250000 rw-p 00000000 00:00 0 \n"
                                                "300000-400000 r--p 00000000 fe:00 2 /font.ttf\n"
                                                "400000-401000 r--p 00000000 fe:00 3 /small.so\n"
                                                "401000-402000 r-xp 00000000 fe:00 3 /small.so\n");
    g_autoptr(GString) found = g_string_new("");
    for (guint i = 0; i < modules->len; i++) {
        const PwModule *module = &g_array_index(modules, PwModule, i);
        g_string_append_printf(found, "%s %x-%x;", module->name, (guint)module->start, (guint)module->end);
    }
    g_assert_cmpstr(found->str, ==, "/a b.so 200000-240000;/small.so 400000-402000;");
}

static void test_windows_stay_on_screen(void)
{
    PwArea screen = {0, 0, 800, 600};
    for (int i = 0; i < 2000; i++) {
        PwArea wanted = {g_test_rand_int_range(-999, 999), g_test_rand_int_range(-999, 999),
                         g_test_rand_int_range(0, 999), g_test_rand_int_range(0, 999)};
        PwSizeLimits limits = {g_test_rand_int_range(0, 999), 0, 0, g_test_rand_int_range(0, 999)};
        PwArea area = pw_placement_fit(wanted, limits, screen);
        g_assert_true(area.x >= 0 && area.y >= 0 && area.width >= limits.min_width && area.height > 0);
        g_assert_cmpint(area.x + area.width, <=, MAX(screen.width, limits.min_width));
        g_assert_cmpint(area.y + area.height, <=, screen.height);
        PwArea again = pw_placement_fit(area, limits, screen);
        g_assert_cmpmem(&again, sizeof again, &area, sizeof area);
    }
}

static void test_lcov(void)
{
    g_autofree char *report = g_strdelimit(
        g_strdup("{'current_working_directory': '/p/build', 'files': ["
                 " {'file': '/usr/include/glib.h', 'lines': [{'line_number': 1, 'count': 1}]},"
                 " {'file': '../a.c', 'functions': [{'name': 'f', 'start_line': 2, 'execution_count': 3}],"
                 "  'lines': [{'line_number': 10, 'count': 0, 'branches': [{'count': 0}]},"
                 "            {'line_number': 2, 'count': 3, 'branches': [{'count': 3}, {'count': -1}]}]}]}\n"
                 "{'files': [{'file': '/p/a.c', 'lines': [{'line_number': 2, 'count': 1}]}]}\n"),
        "'", '"');
    g_autoptr(PwLcov) sums = pw_lcov_new();
    g_assert_true(pw_lcov_add(sums, report, NULL));
    g_assert_false(pw_lcov_add(sums, "File 'a.c'", NULL));
    PwCoverageTotals totals;
    g_autofree char *text = pw_lcov_format(sums, &totals);
    g_assert_cmpstr(text, ==,
                    "TN:\nSF:/p/a.c\nFN:2,f\nFNDA:3,f\nFNF:1\nFNH:1\n"
                    "BRDA:2,0,0,3\nBRDA:2,0,1,0\nBRDA:10,0,0,-\nBRF:3\nBRH:1\n"
                    "DA:2,4\nDA:10,0\nLF:2\nLH:1\nend_of_record\n");
    g_autofree char *summary = pw_coverage_describe(&totals);
    g_assert_cmpstr(summary, ==, "1 of 2 lines (50%), 1 of 3 branches (33%), 1 of 1 functions (100%)");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/process/fatal-signals", test_fatal_signals);
    g_test_add_func("/process/own-modules", test_own_modules);
    g_test_add_func("/process/windows-stay-on-screen", test_windows_stay_on_screen);
    g_test_add_func("/process/library-mapped-twice", test_library_mapped_twice);
    g_test_add_func("/process/lcov", test_lcov);
    return g_test_run();
}
