/* Where the user's own start-up files limit the address space. */
#pragma once

#include "identity/actor.h"

/* Adds the line of those `files` whose `ulimit` gave rocdoctor the limit that it runs under. */
void probe_address_limit(const Actor *actor, Strings files);
