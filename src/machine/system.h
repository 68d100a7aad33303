/* What kind of system this is: a host, a container or WSL. */
#pragma once

#include "machine/survey.h"

/* The fields of the last mount on that folder or file, for the actor or else for ourselves. */
Strings mount_on(const Survey *survey, const char *path);
