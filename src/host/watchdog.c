#include "host/watchdog.h"

#include "base/error.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { TICKS_PER_READ = 3 };

static atomic_uint depth, ticks, last_resort_seconds = 30;
static char last_path[PATH_MAX];

static void on_tick(int signal_number)
{
    (void)signal_number;
    ticks++;
}

static void set_tick(time_t seconds)
{
    struct itimerval every = {.it_interval.tv_sec = seconds, .it_value.tv_sec = seconds};
    setitimer(ITIMER_REAL, &every, NULL);
}

/* The main thread is stuck, perhaps inside the arena or stdio's streams, so this uses neither. */
static _Noreturn void give_up(void)
{
    for (char *byte = last_path; *byte; byte++)
        if (!isprint((unsigned char)*byte))
            *byte = '?';
    dprintf(STDERR_FILENO,
            "rocdoctor: %s: no answer for %u seconds. The driver or file system behind it has hung;"
            " `sudo dmesg` may say why\n",
            last_path, last_resort_seconds);
    _exit(STATUS_CANNOT);
}

static void *await_silence(void *unused)
{
    (void)unused;
    for (unsigned silent_seconds = 0; silent_seconds < last_resort_seconds;) {
        unsigned before = ticks;
        sleep(1);
        silent_seconds = depth && ticks == before ? silent_seconds + 1 : 0;
    }
    give_up();
}

/* The thread blocks every signal, so that each tick goes to the main thread. */
static void start_last_resort(void)
{
    static bool is_running;
    pthread_t thread;
    sigset_t all, before;
    if (is_running)
        return;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    is_running = pthread_create(&thread, NULL, await_silence, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void watchdog_start(void)
{
    if (depth++)
        return;
    struct sigaction action = {.sa_handler = on_tick};
    sigaction(SIGALRM, &action, NULL);
    start_last_resort();
    set_tick(1);
}

void watchdog_stop(void)
{
    if (--depth)
        return;
    set_tick(0);
    ticks++; /* many short watches in a row are no silence */
}

void watchdog_note(const char *path)
{
    memccpy(last_path, path, '\0', sizeof last_path - 1);
}

void watchdog_set_last_resort(unsigned seconds)
{
    last_resort_seconds = seconds;
}

ssize_t watched_read(int fd, void *bytes, size_t size)
{
    for (unsigned start = ticks; ticks - start < TICKS_PER_READ;) {
        ssize_t result = read(fd, bytes, size);
        if (result >= 0 || errno != EINTR)
            return result;
    }
    errno = ETIMEDOUT;
    return -1;
}
