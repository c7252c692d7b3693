/* Ends, or fails to end, in the way that its argument names. It has no windows. */
#include <limits.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static int *volatile nowhere;
static void (*volatile no_function)(void);
static void (*volatile release)(void *) = free;
static volatile int one = 1;
static sigjmp_buf recovery;
static char *protected_page;

static void write_nowhere(void)
{
    *nowhere = 1;
}

static void call_nowhere(void)
{
    no_function();
}

static void give_up(void)
{
    abort();
}

static void recurse(void)
{
    if (one) {
        recurse();
    }
}

static void wait_for_ever(void)
{
    puts("waiting");
    fflush(stdout);
    while (one) {
        pause();
    }
}

static void *thread_start(void *function)
{
    ((void (*)(void))function)();
    return NULL;
}

static void in_thread(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, thread_start, write_nowhere);
    pthread_join(thread, NULL);
}

static void in_fork(void)
{
    if (fork() == 0) {
        write_nowhere();
    }
    wait(NULL);
}

static void in_daemon(void)
{
    if (daemon(1, 1) == 0) {
        write_nowhere();
    }
}

static void recover(int number)
{
    siglongjmp(recovery, number);
}

static void caught(void)
{
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = recover}, NULL);
    if (sigsetjmp(recovery, 1) == 0) {
        write_nowhere();
    }
}

static void unprotect(__attribute__((unused)) int number)
{
    mprotect(protected_page, 1, PROT_READ | PROT_WRITE);
}

/* As a garbage collector does, to learn which pages are written to. */
static void write_barrier(void)
{
    protected_page = mmap(NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = unprotect}, NULL);
    *protected_page = 1;
}

static void use_after_free(void)
{
    int *block = malloc(sizeof *block);
    release(block);
    *block = 1;
}

static void overflow_integer(void)
{
    printf("%d\n", INT_MAX + one);
}

static void allocate(void)
{
    void *block = malloc((size_t)512 << 20);
    puts(block ? "allocated" : "refused");
    release(block);
}

/* With a second thread, the heap is locked when this aborts. */
static void free_twice(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, thread_start, pause);
    void *block = malloc(4096);
    void *next = malloc(4096);
    release(block);
    release(block);
    release(next);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*function)(void);
    } endings[] = {
        {"segv", write_nowhere},    {"call", call_nowhere},    {"abort", give_up},
        {"stack", recurse},         {"wait", wait_for_ever},   {"thread", in_thread},
        {"fork", in_fork},          {"daemon", in_daemon},     {"caught", caught},
        {"barrier", write_barrier}, {"freed", use_after_free}, {"integer", overflow_integer},
        {"allocate", allocate},     {"twice", free_twice},
    };
    for (size_t i = 0; argc == 2 && i < sizeof endings / sizeof *endings; i++) {
        if (strcmp(argv[1], endings[i].name) == 0) {
            endings[i].function();
            return 0;
        }
    }
    return 2;
}
