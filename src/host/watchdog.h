/* Keeps a hung driver or mount from hanging the check. While the watchdog runs, a timer interrupts
 * the process every second. A read that waits through several ticks fails; if the kernel delivers
 * no tick for 30 seconds, the process is killed. */
#pragma once

#include <sys/types.h>

void watchdog_start(void);
void watchdog_stop(void);
/* As read(2), failing with ETIMEDOUT in place of EINTR. */
ssize_t watched_read(int fd, void *bytes, size_t size);
