/* Facts as JSON: an object with a member for each kind. docs/json.md has the format. */
#pragma once

#include "base/error.h"
#include "model/json.h"

/* Rules pair records up, so these bound the time that judging takes. The lower one is for the kinds
 * that others link to. */
enum { MAX_RECORDS_OF_KIND = 2048, MAX_LINKED_RECORDS = 256 };

json_t *facts_to_json(const Facts *facts);
/* The JSON may come from another version of rocdoctor, or from anyone. A kind or fact that it
 * lacks, or holds with another type, is unknown; one that this version lacks is left out. */
Facts *facts_from_json(const json_t *object, Error *error);
