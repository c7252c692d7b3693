/* panewalk exec: any command on a ready desktop, with no sandbox and no checks. */
#include "runner/commands/commands.h"

#include "base/error.h"
#include "runner/desktop/keeper.h"
#include "runner/install.h"
#include "runner/process/environment.h"
#include "runner/process/follow.h"
#include "runner/process/home.h"

#include <sys/stat.h>
#include <unistd.h>

static char *make_folder(const PwDesktop *desktop, const char *name)
{
    char *path = g_build_filename(pw_desktop_folder(desktop), name, NULL);
    mkdir(path, S_IRWXU);
    return path;
}

static char **guarded_command(char **command, const char *home)
{
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_autofree char *guard = pw_install_helper("panewalk-guard");
    g_autofree char *parent = g_strdup_printf("%d", getpid());
    g_strv_builder_add_many(argv, guard, parent, NULL);
    g_auto(GStrv) words = pw_environment_expand_words(command, home);
    g_strv_builder_addv(argv, (const char **)words);
    return g_strv_builder_end(argv);
}

int pw_command_exec(const PwSettings *settings, GError **error)
{
    if (!pw_home_check_seed(settings->home, error)) {
        return PW_ERROR_INPUT;
    }
    g_autoptr(PwDesktop) desktop =
        pw_desktop_start(settings->screen_width, settings->screen_height, FALSE, error);
    if (!desktop) {
        return PW_ERROR_UNAVAILABLE;
    }
    /* The font is set in HOME. */
    g_autofree char *home = settings->home || settings->font_size ? make_folder(desktop, "home") : NULL;
    g_autofree char *runtime = make_folder(desktop, "run");
    g_autofree char *defaults = pw_install_helper(PW_GTK_SETTINGS);
    if (home && !pw_home_fill(home, settings->home, defaults, settings->font_size, error)) {
        return PW_ERROR_INPUT;
    }
    g_auto(GStrv) environment =
        pw_environment_new(desktop, settings, &(PwFolders){home, runtime, NULL}, error);
    if (!environment) {
        return PW_ERROR_INPUT;
    }
    g_auto(GStrv) argv = guarded_command(settings->command, home ? home : g_get_home_dir());
    return pw_follow(argv, environment, error);
}
