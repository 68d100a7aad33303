/* A signal to the whole process group reaches the command by itself, and must not be passed on a
 * second time. Linux does not say how a signal was addressed, so an idle process in the same group
 * is asked whether it got one too. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t pid; /* -1 where it could not be started */
    int socket;
} Witness;

/* Every signal must be blocked. */
Witness witness_start(void);
/* Whether it has had that signal since it was last asked. */
bool witness_had(const Witness *witness, int number);
void witness_end(const Witness *witness);
