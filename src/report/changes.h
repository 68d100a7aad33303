/* The output of `rocdoctor changes`. */
#pragma once

#include "history/change.h"
#include "model/json.h"

/* `since` is as the user gave it, or NULL. Without `all`, only the newest are shown. */
void report_history(const History *history, const char *since, bool all);
json_t *history_to_json(const History *history);
