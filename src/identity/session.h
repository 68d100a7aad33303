/* The facts user.desktop, user.session and user.remote. */
#pragma once

#include "identity/actor.h"

void probe_session(const Actor *actor);
