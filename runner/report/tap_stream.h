/* Writing flat TAP 13 that prove, automake and meson all read alike. */
#pragma once

#include <glib.h>

typedef struct {
    GString *out;
    guint points;
} PwTap;

PwTap pw_tap_start(void);

/* `directive` is "SKIP" or "TODO", with its `reason`; or NULL. */
void pw_tap_point(PwTap *tap, gboolean ok, const char *name, const char *directive, const char *reason);

void pw_tap_comment(PwTap *tap, const char *label, const char *text);

/* The content of a YAML block, whose first and last lines the caller writes. A NULL `value` is left out. */
void pw_tap_field(PwTap *tap, const char *key, const char *value);
void pw_tap_list(PwTap *tap, const char *key, const char *item_key, char **items, guint limit);

/* The whole stream, with its version and plan. It ends `tap`. */
char *pw_tap_finish(PwTap *tap);

/* A whole stream that has no tests. */
char *pw_tap_skip_all(const char *reason);
