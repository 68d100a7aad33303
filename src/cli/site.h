/* A site's own rules and rows. */
#pragma once

#include "base/error.h"
#include "base/list.h"

/* Loads the overlays, and reviews them where there are any. */
bool site_load(Strings folders, Error *error);
/* Refuses a value that its key or fact never has, and prints a warning for each rule that can never
 * see what it asks about. Without overlays it reviews the built-in files. */
bool site_review(Error *error);
