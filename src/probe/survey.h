/* One look at a machine: the facts, and what the probes and proofs share that is no fact. */
#pragma once

#include "format/ini.h"
#include "probe/actor.h"

typedef struct {
    const Request *request;
    Facts *facts;
    Actor *actor; /* the one that the request names */
    List actors;  /* Actor: that one, and each service */
    const IniSection *distro;
} Survey;

/* Runs every probe under the current root. Fails only for a request that cannot be met. */
Survey *survey_machine(const Request *request, Error *error);
/* Only the `os`, `system`, `kernel` and `gpu` facts, for commands that need no more. */
Survey *survey_hardware(void);
/* The actor of a record that leads to a user, such as a workload. */
Actor *survey_actor(const Survey *survey, const Record *record);
