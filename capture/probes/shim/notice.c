/* Sending notices. Each goes over a connection of its own before the program goes on, so that it needs no
 * lock and no main loop, and arrives even if the program dies next. */
#include "capture/probes/shim/shim.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <limits.h>
#include <link.h>
#include <stdatomic.h>
#include <unistd.h>

#define MAX_FRAMES 64
#define MAX_PER_STEP 16
#define MAX_MESSAGE 4096
#define MAX_BACKTRACE 32768

static atomic_uint n_sent;
static atomic_ulong sent[MAX_PER_STEP];

void pw_shim_begin_step(void)
{
    n_sent = 0;
    pw_shim_renew_join_points();
}

void pw_shim_post(PwWriter *message)
{
    int fd = pw_shim_connect(SOCK_NONBLOCK);
    if (fd >= 0) {
        pw_writer_send(message, fd);
        close(fd);
    }
}

void pw_shim_decline(const char *reason)
{
    g_auto(PwWriter) message = {0};
    pw_writer_begin(&message, PW_MESSAGE_OFF);
    pw_writer_string(&message, reason, MAX_MESSAGE);
    pw_shim_post(&message);
}

/* A failing draw handler may log the same line thousands of times a second. */
static gboolean is_news(const PwShimNotice *notice, void *const *frames, int n_frames)
{
    unsigned long hash = 0;
    for (const char *at = notice->backtrace ? notice->backtrace : notice->message; *at; at++) {
        hash = hash * 33 + (unsigned char)*at;
    }
    for (int i = 0; i < n_frames; i++) {
        hash = hash * 33 + (unsigned long)frames[i];
    }
    for (unsigned i = 0; i < MIN(n_sent, MAX_PER_STEP); i++) {
        if (sent[i] == hash) {
            return FALSE;
        }
    }
    unsigned place = n_sent++;
    if (place < MAX_PER_STEP) {
        sent[place] = hash;
    }
    return place < MAX_PER_STEP;
}

static void write_frames(PwWriter *writer, void *const *frames, int n_frames)
{
    char program[PATH_MAX] = "";
    ssize_t length = readlink("/proc/self/exe", program, sizeof program - 1);
    program[MAX(length, 0)] = '\0';
    pw_writer_u32(writer, (guint32)n_frames);
    for (int i = 0; i < n_frames; i++) {
        /* A return address may lie in the next function; the byte before it is in the call. */
        char *call = (char *)frames[i] - 1;
        Dl_info info;
        struct link_map *module = NULL;
        if (dladdr1(call, &info, (void **)&module, RTLD_DL_LINKMAP) && module) {
            pw_writer_string(writer, *module->l_name ? module->l_name : program, PATH_MAX);
            pw_writer_u64(writer, (guintptr)call - module->l_addr);
        } else {
            pw_writer_string(writer, NULL, 0);
            pw_writer_u64(writer, 0);
        }
    }
}

void pw_shim_notify(const PwShimNotice *notice)
{
    int saved = errno;
    void *frames[MAX_FRAMES];
    int n_frames = notice->backtrace || n_sent >= MAX_PER_STEP ? 0 : backtrace(frames, MAX_FRAMES);
    if (is_news(notice, frames, n_frames)) {
        g_auto(PwWriter) writer = {0};
        pw_writer_begin(&writer, PW_MESSAGE_NOTICE);
        pw_writer_u8(&writer, notice->is_exception != FALSE);
        pw_writer_u8(&writer, pw_shim_recorder() != NULL);
        pw_writer_string(&writer, notice->domain, MAX_MESSAGE);
        pw_writer_string(&writer, notice->message, MAX_MESSAGE);
        pw_writer_string(&writer, notice->function, MAX_MESSAGE);
        pw_writer_string(&writer, notice->backtrace, MAX_BACKTRACE);
        write_frames(&writer, frames, n_frames);
        pw_shim_post(&writer);
    }
    errno = saved;
}
