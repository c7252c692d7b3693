/* A quick 64-bit digest (FNV-1a) that is the same on every machine, for identities and ids. */
#pragma once

#include <glib.h>

#define PW_DIGEST_START G_GUINT64_CONSTANT(0xcbf29ce484222325)

/* `digest` continued with `text` and its end, so that "ab", "c" and "a", "bc" differ. */
guint64 pw_digest_text(guint64 digest, const char *text);

guint64 pw_digest_number(guint64 digest, guint64 number);
