#include "host/watchdog.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { TICKS_PER_READ = 3, LAST_RESORT_SECONDS = 30 };

static timer_t last_resort;
static volatile sig_atomic_t has_last_resort, ticks;

static void arm_last_resort(time_t seconds)
{
    struct itimerspec when = {.it_value.tv_sec = seconds};
    if (has_last_resort)
        timer_settime(last_resort, 0, &when, NULL);
}

static void on_tick(int signal_number)
{
    (void)signal_number;
    int saved = errno;
    ticks++;
    arm_last_resort(LAST_RESORT_SECONDS);
    errno = saved;
}

static void set_tick(time_t seconds)
{
    struct itimerval every = {.it_interval.tv_sec = seconds, .it_value.tv_sec = seconds};
    setitimer(ITIMER_REAL, &every, NULL);
}

void watchdog_start(void)
{
    struct sigaction action = {.sa_handler = on_tick};
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGKILL};
    sigaction(SIGALRM, &action, NULL);
    if (!has_last_resort)
        has_last_resort = timer_create(CLOCK_MONOTONIC, &event, &last_resort) == 0;
    arm_last_resort(LAST_RESORT_SECONDS);
    set_tick(1);
}

void watchdog_stop(void)
{
    set_tick(0);
    arm_last_resort(0);
}

ssize_t watched_read(int fd, void *bytes, size_t size)
{
    for (sig_atomic_t start = ticks; ticks - start < TICKS_PER_READ;) {
        ssize_t result = read(fd, bytes, size);
        if (result >= 0 || errno != EINTR)
            return result;
    }
    errno = ETIMEDOUT;
    return -1;
}
