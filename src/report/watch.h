/* What a report says of a watched command, from its `watch` record. */
#pragma once

#include "model/facts.h"
#include "model/json.h"

json_t *watch_to_json(const Record *watch);
/* Rows for the table at the top of a bug report. */
void report_watch_markdown(const Facts *facts, const Record *watch);
