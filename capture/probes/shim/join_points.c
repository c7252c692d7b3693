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
#define BEING_TAKEN (-2)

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

static void report(guint32 point, PwSight sight)
{
    g_auto(PwWriter) message = {0};
    pw_writer_begin(&message, PW_MESSAGE_JOIN_POINT);
    pw_writer_u32(&message, point);
    pw_writer_u8(&message, sight);
    pw_shim_post(&message);
}

static PwSight ask_toolkit_thread(guint32 point)
{
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += ANSWER_SECONDS;
    if (guest.unheard || pthread_mutex_clocklock(&guest.turn, CLOCK_MONOTONIC, &deadline) != 0) {
        return PW_SIGHT_NONE;
    }
    guest.point = (int)point;
    eventfd_write(guest.wakeup, 1);
    int waited = 0;
    do {
        waited = sem_clockwait(&guest.answered, CLOCK_MONOTONIC, &deadline);
    } while (waited != 0 && errno == EINTR);
    /* A draw handler may be waiting for a lock that this thread holds. */
    int left = atomic_exchange(&guest.point, NO_POINT);
    while (left == NO_POINT && waited != 0) {
        waited = sem_wait(&guest.answered);
    }
    guest.unheard = left != NO_POINT;
    pthread_mutex_unlock(&guest.turn);
    if (left == NO_POINT) {
        return PW_SIGHT_TAKEN;
    }
    return left == BEING_TAKEN ? PW_SIGHT_LATE : PW_SIGHT_NONE;
}

void pw_shim_serve_join_point(void)
{
    eventfd_t count = 0;
    eventfd_read(guest.wakeup, &count);
    int point = guest.point;
    if (point >= 0 && atomic_compare_exchange_strong(&guest.point, &point, BEING_TAKEN)) {
        take_snapshot((guint32)point);
        if (atomic_compare_exchange_strong(&guest.point, &(int){BEING_TAKEN}, NO_POINT)) {
            sem_post(&guest.answered);
        }
    }
}

static void on_signal(int number G_GNUC_UNUSED, siginfo_t *details, void *context G_GNUC_UNUSED)
{
    int saved = errno;
    guint32 point = (guint32)details->si_value.sival_int;
    PwSight sight = PW_SIGHT_NONE;
    /* A forked child has its parent's windows in its memory, and must not touch them. */
    gboolean has_windows = take_snapshot && toolkit_process == getpid();
    if (has_windows && pthread_equal(pthread_self(), toolkit_thread)) {
        take_snapshot(point);
        sight = PW_SIGHT_TAKEN;
    } else if (has_windows) {
        sight = ask_toolkit_thread(point);
    }
    if (sight != PW_SIGHT_TAKEN) {
        report(point, sight);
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
