#include "runner/install.h"

char *pw_install_prefix(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    return g_canonicalize_filename("../..", program ? program : "/usr/bin/panewalk");
}

char *pw_install_helper(const char *name)
{
    g_autofree char *prefix = pw_install_prefix();
    return g_build_filename(prefix, "lib", "panewalk", name, NULL);
}

char *pw_install_specs(void)
{
    g_autofree char *prefix = pw_install_prefix();
    return g_build_filename(prefix, "share", "panewalk", "specs", NULL);
}
