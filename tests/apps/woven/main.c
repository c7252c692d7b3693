/* Functions to weave. Each button calls one in another way, and takes the status line from "Old" to "New" if
 * all went as it would with no weaver. */
#include "kit/controls.h"

#include <dlfcn.h>
#include <sys/epoll.h>
#include <sys/wait.h>
#include <unistd.h>

#define THREADS 4
#define CALLS_PER_THREAD 5

static const char *program;
static volatile double one = 1;

static void say_if(gboolean sound)
{
    kit_say(sound ? "New" : "Broken");
}

/* Its arguments and its result are in registers that a snapshot uses too. */
static double rename_status(double factor, const char *text)
{
    kit_say(text);
    return 3 * factor;
}

static void on_rename(void)
{
    kit_say(rename_status(one, "New") == 3 ? "Later" : "Broken");
}

static int descend(int depth)
{
    int below = depth > 0 ? descend(depth - 1) + 1 : 0;
    kit_say("New");
    return below;
}

static void on_recurse(void)
{
    say_if(descend(4) == 4);
}

static int fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static void on_millions(void)
{
    say_if(fibonacci(32 * (int)one) == 2178309);
}

static __attribute__((noinline)) int twice(int n)
{
    return 2 * n * (int)one;
}

static gpointer work(gpointer data G_GNUC_UNUSED)
{
    int sum = 0;
    for (int i = 0; i < CALLS_PER_THREAD; i++) {
        sum += twice(i);
    }
    return GINT_TO_POINTER(sum == CALLS_PER_THREAD * (CALLS_PER_THREAD - 1));
}

static gboolean report(gpointer sound)
{
    say_if(sound != NULL);
    return G_SOURCE_REMOVE;
}

static gpointer lead(gpointer data G_GNUC_UNUSED)
{
    GThread *threads[THREADS];
    gboolean sound = TRUE;
    for (int i = 0; i < THREADS; i++) {
        threads[i] = g_thread_new("work", work, NULL);
    }
    for (int i = 0; i < THREADS; i++) {
        sound &= g_thread_join(threads[i]) != NULL;
    }
    g_idle_add(report, GINT_TO_POINTER(sound));
    return NULL;
}

static void on_threads(void)
{
    g_thread_unref(g_thread_new("lead", lead, NULL));
}

static void on_join(void)
{
    g_thread_join(g_thread_new("lead", lead, NULL));
}

/* It returns in both processes. */
static pid_t split(void)
{
    return fork();
}

static void on_fork(void)
{
    pid_t child = split();
    if (child == 0) {
        _exit(twice(21));
    }
    int status = 0;
    waitpid(child, &status, 0);
    say_if(WIFEXITED(status) && WEXITSTATUS(status) == twice(21) &&
           g_spawn_command_line_sync("true", NULL, NULL, NULL, NULL));
}

static GMutex model;

static gboolean on_draw(void)
{
    g_mutex_lock(&model);
    g_mutex_unlock(&model);
    return FALSE;
}

static gpointer work_locked(gpointer data G_GNUC_UNUSED)
{
    g_mutex_lock(&model);
    g_idle_add(report, GINT_TO_POINTER(twice(1) == 2));
    g_mutex_unlock(&model);
    return NULL;
}

static void on_lock(void)
{
    g_thread_unref(g_thread_new("locked", work_locked, NULL));
}

/* Nothing ever wakes it, and it takes no signal. */
static gpointer sleep_for_good(gpointer data G_GNUC_UNUSED)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    epoll_wait(epoll_create1(EPOLL_CLOEXEC), &(struct epoll_event){0}, 1, -1);
    abort();
}

/* Its name is also that of a function that bash exports. */
static void execute_command(void)
{
    kit_say("Broken");
}

static gboolean finish(gpointer data G_GNUC_UNUSED)
{
    kit_say("New");
    return G_SOURCE_REMOVE;
}

static void on_defer(void)
{
    g_idle_add(finish, NULL);
}

static void on_plugin(void)
{
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *path = g_build_filename(folder, "woven_plugin.so", NULL);
    void *plugin = dlopen(path, RTLD_NOW);
    void (*run)(void (*)(const char *)) = dlsym(plugin, "plugin_run");
    run(kit_say);
    dlclose(plugin);
}

static void on_reset(void)
{
    kit_say("Old");
}

static void on_crash(void)
{
    KIT_CRASH();
}

static void build_window(void)
{
    GtkWidget *box = kit_window("Woven");
    GtkWidget *row = kit_row(kit_body(box));
    kit_button(row, "Rename", on_rename);
    kit_button(row, "Recurse", on_recurse);
    kit_button(row, "Millions", on_millions);
    kit_button(row, "Threads", on_threads);
    kit_button(row, "Join", on_join);
    kit_button(row, "Lock", on_lock);
    kit_button(row, "Execute", execute_command);
    kit_button(row, "Fork", on_fork);
    kit_button(row, "Defer", on_defer);
    kit_button(row, "Plug-in", on_plugin);
    kit_button(row, "Reset", on_reset);
    kit_button(row, "Crash", on_crash);
    g_signal_connect(kit_status(box), "draw", G_CALLBACK(on_draw), NULL);
    kit_say("Old");
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    program = argv[0];
    g_thread_unref(g_thread_new("sleeper", sleep_for_good, NULL));
    build_window();
    return kit_run();
}
