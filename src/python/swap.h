/* Puts packages that were installed in a work folder in the place of an environment's own. Nothing
 * is copied or deleted: both sets are only renamed, so no room is needed, and whatever point a kill
 * comes at, swap_back finds its way from what lies where. For the live machine only. */
#pragma once

#include "base/error.h"
#include "base/list.h"

/* The prefix, inside the work folder, to install the new packages under. */
const char *swap_prefix(const char *work);
/* Of what was installed there, takes the packages that are named, those that `site` lacks, and
 * those of which one that is taken needs another version or a sound copy. What they replace moves
 * into `work`. */
bool swap_in(const char *site, const char *work, Strings names, Error *error);
/* False where a package that was swapped in has been replaced or removed since, or another has been
 * installed in its folder. */
bool swap_is_untouched(const char *site, const char *work, Error *error);
/* Also right after a swap_in that was cut short, or never began. Removes the work folder. */
bool swap_back(const char *site, const char *work, Error *error);
