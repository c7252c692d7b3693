/* A Java runtime that was cut down for one program may lack the module for agents, and then refuses to start
 * with one. So the option is taken out before such a JVM reads it. */
#include "capture/probes/shim/shim.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#define OPTIONS "JAVA_TOOL_OPTIONS"

static gboolean has_library(const char *folder, const char *runtime, const char *name)
{
    char path[PATH_MAX + NAME_MAX];
    snprintf(path, sizeof path, "%s/%s/%s", folder, runtime, name);
    return access(path, F_OK) == 0;
}

/* The runner puts the agent last. */
static char *find_agent(char *options)
{
    char *last = strrchr(options, ' ');
    return last && strncmp(last, " -javaagent:", 12) == 0 && strstr(last, "/panewalk-agent.jar") ? last
                                                                                                 : NULL;
}

void pw_shim_spare_java(void)
{
    /* Seen from bin/java, and from the launcher that jpackage makes. */
    static const char *const runtimes[] = {"../lib", "../lib/runtime/lib"};
    const char *options = getenv(OPTIONS);
    char folder[PATH_MAX] = "";
    char *slash =
        options && readlink("/proc/self/exe", folder, sizeof folder - 1) > 0 ? strrchr(folder, '/') : NULL;
    if (!slash) {
        return;
    }
    *slash = '\0';
    for (size_t i = 0; i < G_N_ELEMENTS(runtimes); i++) {
        if (has_library(folder, runtimes[i], "libjava.so") &&
            !has_library(folder, runtimes[i], "libinstrument.so")) {
            char *rest = strdup(options);
            char *agent = rest ? find_agent(rest) : NULL;
            if (agent) {
                *agent = '\0';
                setenv(OPTIONS, rest, TRUE);
                pw_shim_decline("the program's Java runtime lacks the module java.instrument");
            }
            free(rest);
            return;
        }
    }
}
