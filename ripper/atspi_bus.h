/* Pipelined D-Bus calls: any number are sent, to the bus or straight to a program, and then all are awaited.
 */
#pragma once

#include "ripper/atspi.h"

#include <systemd/sd-bus.h>

/* Where an object lives. */
typedef struct {
    PwAtspi *atspi;
    sd_bus *connection;
    const char *name; /* on the bus; NULL on a direct connection */
    const char *path;
} PwAtspiObject;

/* Gets the reply to a call, unless that is an error: objects vanish at any time. It may make more calls. */
typedef void (*PwAtspiReply)(sd_bus_message *reply, gpointer data);

/* Calls `member` of `interface`, with arguments as for sd_bus_message_append(). */
void pw_atspi_call(PwAtspiObject object, const char *interface, const char *member, PwAtspiReply reply,
                   gpointer data, const char *types, ...);

/* Waits for every reply. Unless it is DONE, the calls that are left are dropped. */
PwAtspiAnswer pw_atspi_await(PwAtspi *atspi, PwDeadline deadline);

/* Adds to `roots` (PwAtspiObject) the root of each registered program. They hold until pw_atspi_forget(). */
PwAtspiAnswer pw_atspi_list_programs(PwAtspi *atspi, const GArray *pids, PwDeadline deadline, GArray *roots);
