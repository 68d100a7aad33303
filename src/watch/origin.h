/* Gives the judged user the variables that a watched program had, and says who set them. */
#pragma once

#include "identity/actor.h"
#include "watch/log.h"

/* Changes the actor's environment and its `variable` records. */
void adopt_seen_variables(Facts *facts, Actor *actor, const SeenProgram *program);
/* FILE:LINE of the script that gave the program its listed option, or NULL. */
const char *option_place(const SeenProgram *program);
