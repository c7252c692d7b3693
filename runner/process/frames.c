#include "runner/process/frames.h"

#include "base/printable.h"
#include "capture/reader.h"

#define MIN_FRAME_SIZE 13

static void frame_free(gpointer data)
{
    PwFrame *frame = data;
    g_free(frame->module);
    g_free(frame->function);
    g_free(frame->file);
    g_free(frame);
}

GPtrArray *pw_frames_new(void)
{
    return g_ptr_array_new_with_free_func(frame_free);
}

char *pw_frames_format(const GPtrArray *frames)
{
    GString *text = g_string_new("");
    for (guint i = 0; frames && i < frames->len; i++) {
        const PwFrame *frame = frames->pdata[i];
        g_string_append_printf(text, "#%-2u %s", i, *frame->function ? frame->function : "??");
        if (*frame->file) {
            g_string_append_printf(text, " at %s:%d", frame->file, frame->line);
        }
        if (*frame->module || !*frame->function) {
            g_string_append_printf(text, " (%s+0x%" G_GINT64_MODIFIER "x)", frame->module, frame->offset);
        }
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

static char *read_line(PwReader *reader)
{
    g_autofree char *text = pw_reader_text(reader);
    return pw_printable_line(text);
}

GPtrArray *pw_frames_read(GBytes *list)
{
    PwReader reader = {g_bytes_get_data(list, NULL), g_bytes_get_size(list), FALSE};
    g_autoptr(GPtrArray) frames = pw_frames_new();
    for (guint32 left = pw_reader_count(&reader, MIN_FRAME_SIZE); left > 0; left--) {
        PwFrame *frame = g_new0(PwFrame, 1);
        frame->module = g_strdup("");
        frame->function = read_line(&reader);
        frame->file = read_line(&reader);
        frame->line = (int)(pw_reader_u32(&reader) & G_MAXINT32);
        frame->own = pw_reader_u8(&reader) != 0;
        g_ptr_array_add(frames, frame);
    }
    return reader.failed || frames->len == 0 ? NULL : g_steal_pointer(&frames);
}

static GVariant *pack_text(const char *text)
{
    return g_variant_new_take_string(pw_printable_line(text));
}

GVariant *pw_frames_pack(const GPtrArray *frames)
{
    GVariantBuilder packed;
    g_variant_builder_init(&packed, G_VARIANT_TYPE(PW_FRAMES_TYPE));
    for (guint i = 0; frames && i < frames->len; i++) {
        const PwFrame *frame = frames->pdata[i];
        g_variant_builder_add(&packed, "(@s@s@sitb)", pack_text(frame->module), pack_text(frame->function),
                              pack_text(frame->file), frame->line, frame->offset, frame->own);
    }
    return g_variant_builder_end(&packed);
}

GPtrArray *pw_frames_unpack(GVariant *packed)
{
    GPtrArray *frames = pw_frames_new();
    for (gsize i = 0; i < g_variant_n_children(packed); i++) {
        PwFrame *frame = g_new0(PwFrame, 1);
        g_variant_get_child(packed, i, "(sssitb)", &frame->module, &frame->function, &frame->file,
                            &frame->line, &frame->offset, &frame->own);
        g_ptr_array_add(frames, frame);
    }
    return frames;
}
