/* rocdoctor's side of a child: it starts itself again, as the judged user and with that
 * environment, to call a library that may crash or hang. */
#pragma once

#include "host/process.h"
#include "identity/actor.h"
#include "proof/reply.h"

enum { ERRAND_SECONDS = 30 };

typedef struct {
    const char *kind;         /* a row of the table in cli/child.c */
    Strings job;              /* NAME=VALUE words, as proof/children.h describes them */
    const Actor *actor;       /* NULL for rocdoctor's own user and environment */
    const char *library_path; /* goes in front of LD_LIBRARY_PATH */
    Strings loads;            /* the files that the job names */
    unsigned timeout_seconds; /* 0 for ERRAND_SECONDS */
} Errand;

typedef struct {
    const char *status; /* passed, failed or skipped */
    const char *stage;  /* only of a failure */
    const char *message;
    bool crashed;    /* the child ended, or had to be killed, before it finished the slot */
    Strings replies; /* NAME=VALUE, the newest first, for environment_get */
} Outcome;

/* Why nothing can be run as this actor, or NULL. */
const char *errand_obstacle(const Actor *actor);
Process *errand_start(const Errand *errand);
/* Starts it and waits for it. */
Process *errand_run(const Errand *errand);
/* Once the process has been waited for. */
Outcome errand_outcome(const Process *process, int slot);
/* One more than the highest slot that the child spoke of. */
int errand_slots(const Process *process);
Outcome outcome_skipped(const char *reason);
