#include "capture/reader.h"

#include <math.h>

static const guint8 *take(PwReader *reader, gsize size)
{
    if (reader->failed || size > reader->left) {
        reader->failed = TRUE;
        return NULL;
    }
    const guint8 *start = reader->at;
    reader->at += size;
    reader->left -= size;
    return start;
}

guint8 pw_reader_u8(PwReader *reader)
{
    const guint8 *bytes = take(reader, 1);
    return bytes ? bytes[0] : 0;
}

guint32 pw_reader_u32(PwReader *reader)
{
    const guint8 *bytes = take(reader, 4);
    return bytes ? bytes[0] | (guint32)bytes[1] << 8 | (guint32)bytes[2] << 16 | (guint32)bytes[3] << 24 : 0;
}

guint64 pw_reader_u64(PwReader *reader)
{
    guint64 low = pw_reader_u32(reader);
    return low | (guint64)pw_reader_u32(reader) << 32;
}

double pw_reader_number(PwReader *reader)
{
    union {
        guint64 bits;
        double value;
    } field = {.bits = pw_reader_u64(reader)};
    return isfinite(field.value) ? field.value : 0;
}

double pw_reader_coordinate(PwReader *reader)
{
    union {
        guint32 bits;
        float value;
    } field = {.bits = pw_reader_u32(reader)};
    return isnan(field.value) ? 0 : CLAMP(field.value, -PW_READER_MAX_COORDINATE, PW_READER_MAX_COORDINATE);
}

PwPoint pw_reader_point(PwReader *reader, PwPoint origin)
{
    origin.x += pw_reader_coordinate(reader);
    origin.y += pw_reader_coordinate(reader);
    return origin;
}

PwBox pw_reader_box(PwReader *reader, PwPoint origin)
{
    PwPoint corner = pw_reader_point(reader, origin);
    PwPoint size = pw_reader_point(reader, (PwPoint){0, 0});
    return (PwBox){corner.x, corner.y, MAX(size.x, 0), MAX(size.y, 0)};
}

PwSlice pw_reader_string(PwReader *reader)
{
    guint32 length = pw_reader_u32(reader);
    const guint8 *bytes = take(reader, length);
    return bytes ? (PwSlice){(const char *)bytes, length} : (PwSlice){"", 0};
}

char *pw_reader_text(PwReader *reader)
{
    PwSlice slice = pw_reader_string(reader);
    return g_utf8_make_valid(slice.bytes, (gssize)slice.length);
}

guint32 pw_reader_count(PwReader *reader, gsize item_size)
{
    guint32 count = pw_reader_u32(reader);
    if (count > reader->left / item_size) {
        reader->failed = TRUE;
    }
    return reader->failed ? 0 : count;
}
