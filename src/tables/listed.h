/* How an overlay changes a [listed] row. */
#pragma once

#include "format/ini.h"

/* Applies the overlay's `names`, `add` and `remove` to `row`. `names` replaces the row's own,
 * unless the row is one of `growing`. */
void listed_change(IniSection *row, const IniSection *overlay, Strings growing);
