/* What a watched command changes about the findings and the verdict. Without a `watch` record,
 * these change nothing. */
#pragma once

#include "model/finding.h"

/* Names the script that sets a variable, leaves to the user what `fix` cannot edit there, and calls
 * nothing an error that the command has just disproved. */
void adjust_to_watch(const Facts *facts, Judgement *judgement);
/* A sentence on why the command keeps the verdict from being ready, or NULL. */
const char *watch_reservation(const Facts *facts);
