/* Reading the fields of a probe's message. The bytes come from the program under test, so they may be
 * anything: after the first bad field `failed` is set, and every read gives zeros. */
#pragma once

#include "capture/state/box.h"

/* Coordinates are brought within this distance of zero. */
#define PW_READER_MAX_COORDINATE 1e8

typedef struct {
    const guint8 *at;
    gsize left;
    gboolean failed;
} PwReader;

/* Bytes within a message: not terminated, and not known to be UTF-8. */
typedef struct {
    const char *bytes;
    gsize length;
} PwSlice;

guint8 pw_reader_u8(PwReader *reader);
guint32 pw_reader_u32(PwReader *reader);
guint64 pw_reader_u64(PwReader *reader);

/* A 64-bit float. What is not finite reads as 0. */
double pw_reader_number(PwReader *reader);

double pw_reader_coordinate(PwReader *reader);

/* A point or box, moved by `origin`. A negative size reads as 0. */
PwPoint pw_reader_point(PwReader *reader, PwPoint origin);
PwBox pw_reader_box(PwReader *reader, PwPoint origin);

PwSlice pw_reader_string(PwReader *reader);

/* A string as a new one, in valid UTF-8. */
char *pw_reader_text(PwReader *reader);

/* The length of a list whose items have at least `item_size` bytes; it fails if they cannot all follow. */
guint32 pw_reader_count(PwReader *reader, gsize item_size);
