#include "base/digest.h"

static guint64 add_byte(guint64 digest, guint8 byte)
{
    return (digest ^ byte) * G_GUINT64_CONSTANT(0x100000001b3);
}

guint64 pw_digest_text(guint64 digest, const char *text)
{
    for (; *text; text++) {
        digest = add_byte(digest, (guint8)*text);
    }
    return add_byte(digest, 0);
}

guint64 pw_digest_number(guint64 digest, guint64 number)
{
    for (int shift = 0; shift < 64; shift += 8) {
        digest = add_byte(digest, (guint8)(number >> shift));
    }
    return digest;
}
