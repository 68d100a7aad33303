/* Checks what `explains` and `replaces` say. */
#pragma once

#include "rules/rule.h"

/* Every ID that they name exists, and none leads back to itself. */
bool causes_check(List rules, Error *error);
