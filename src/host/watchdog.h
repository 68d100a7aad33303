/* Keeps a hung driver or mount from hanging a command. While the watchdog runs, a timer interrupts
 * the process every second, and a read that waits through several ticks fails. Some waits in the
 * kernel cannot be interrupted. For those a second thread is the last resort: it names the file and
 * ends the process with STATUS_CANNOT. */
#pragma once

#include <sys/types.h>

/* Calls may nest: the watchdog runs until each start has had its stop. */
void watchdog_start(void);
void watchdog_stop(void);
/* Names the file that is about to be touched, for the last resort's message. */
void watchdog_note(const char *path);
/* How long the last resort waits for a tick. The default is 30 seconds. */
void watchdog_set_last_resort(unsigned seconds);
/* As read(2), failing with ETIMEDOUT in place of EINTR. */
ssize_t watched_read(int fd, void *bytes, size_t size);
