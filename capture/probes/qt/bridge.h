/* Between the shim, which knows none of Qt's types, and the Qt probe. */
#pragma once

#include "capture/probes/services.h"

G_BEGIN_DECLS

struct xcb_connection_t;

typedef struct {
    /* Has the plug-in loaded if an application is being constructed, with this connection. It returns NULL,
     * or why there can be no probe. */
    const char *(*start)(struct xcb_connection_t *connection);
    /* A QString in UTF-8, to be freed with free(). */
    char *(*copy_text)(const void *string);
    /* Whether this thread is taking a snapshot. */
    gboolean (*is_reading)(void);
    /* QFontMetrics has made the QString `shown` of the QString `whole`. */
    void (*note_elision)(const void *whole, const void *shown);
} PwQtProbe;

PW_EXPORT const PwQtProbe *pw_qt_probe(void);

G_END_DECLS
