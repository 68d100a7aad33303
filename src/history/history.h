/* Gathers the changes of the system and of the judged Python and conda environments. */
#pragma once

#include "history/change.h"
#include "machine/survey.h"

/* Its changes are those of the [change-topic] rows from that time on, the newest first. */
History history_read(const Survey *survey, time_t since);
