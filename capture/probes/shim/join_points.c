/* The program's side of the native weaver. The supervisor stops a thread at a woven function and sends it a
 * signal; the handler has the probe take a snapshot there. That is no safer than a call written at that
 * place, and no less safe. */
#include "capture/probes/shim/shim.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <time.h>
#include <unistd.h>

/* The toolkit's thread may be waiting for the very thread that asks. */
#define ANSWER_SECONDS 1
#define NO_POINT (-1)

static void (*take_snapshot)(guint32 point);
static pthread_t toolkit_thread;
static pid_t toolkit_process;
static gboolean woven;

static struct {
    pthread_mutex_t turn;
    int wakeup;
    atomic_int point; /* that another thread is waiting at */
    sem_t answered;
    atomic_int unheard; /* a wait has run out in this step, and the next would too */
} guest = {.turn = PTHREAD_MUTEX_INITIALIZER, .wakeup = -1, .point = NO_POINT};

static void report_unseen(guint32 point)
{
    g_auto(PwWriter) message = {0};
    pw_writer_begin(&message, PW_MESSAGE_JOIN_POINT);
    pw_writer_u32(&message, point);
    pw_writer_u8(&message, FALSE);
    pw_shim_post(&message);
}

static gboolean ask_toolkit_thread(guint32 point)
{
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += ANSWER_SECONDS;
    if (guest.unheard || pthread_mutex_clocklock(&guest.turn, CLOCK_MONOTONIC, &deadline) != 0) {
        return FALSE;
    }
    guest.point = (int)point;
    eventfd_write(guest.wakeup, 1);
    int waited = 0;
    do {
        waited = sem_clockwait(&guest.answered, CLOCK_MONOTONIC, &deadline);
    } while (waited != 0 && errno == EINTR);
    gboolean taken = waited == 0 || atomic_exchange(&guest.point, NO_POINT) == NO_POINT;
    while (taken && waited != 0) {
        waited = sem_wait(&guest.answered);
    }
    guest.unheard = !taken;
    pthread_mutex_unlock(&guest.turn);
    return taken;
}

void pw_shim_serve_join_point(void)
{
    eventfd_t count = 0;
    eventfd_read(guest.wakeup, &count);
    int point = atomic_exchange(&guest.point, NO_POINT);
    if (point != NO_POINT) {
        take_snapshot((guint32)point);
        sem_post(&guest.answered);
    }
}

static void on_signal(int number G_GNUC_UNUSED, siginfo_t *details, void *context G_GNUC_UNUSED)
{
    int saved = errno;
    guint32 point = (guint32)details->si_value.sival_int;
    /* A forked child has its parent's windows in its memory, and must not touch them. */
    gboolean is_forked = take_snapshot && toolkit_process != getpid();
    if (take_snapshot && !is_forked && pthread_equal(pthread_self(), toolkit_thread)) {
        take_snapshot(point);
    } else if (!is_forked && !(take_snapshot && ask_toolkit_thread(point))) {
        report_unseen(point);
    }
    errno = saved;
}

void pw_shim_await_join_points(void)
{
    woven = getenv(PW_PROTOCOL_WEAVE) != NULL;
    if (woven) {
        sigaction(PW_WEAVE_SIGNAL, &(struct sigaction){.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO},
                  NULL);
    }
}

void pw_shim_renew_join_points(void)
{
    guest.unheard = FALSE;
}

int pw_shim_watch_join_points(void (*take)(guint32 point))
{
    if (woven && guest.wakeup < 0) {
        sem_init(&guest.answered, 0, 0);
        guest.wakeup = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    }
    toolkit_thread = pthread_self();
    toolkit_process = getpid();
    take_snapshot = take;
    return guest.wakeup;
}
