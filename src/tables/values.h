/* Enumerated values, of a fact or of a table's key. A set is declared as words, among which
 *   @TABLE        stands for the names of that table's rows,
 *   @TABLE.KEY    for that key's words in any of its rows,
 *   @listed.NAME  for the names of that list,
 *   @NAME         for what values_define was given. */
#pragma once

#include "format/ini.h"

/* Gives @NAME the names in a table of C's, such as the proofs. */
void values_define(const char *name, Strings values);
/* Whether a wrong value there is worth telling. An overlay may take away a row that a built-in
 * section names, and is not to blame for that section. */
bool values_matter_in(const IniSection *section);
Strings values_resolve(Strings declared);
/* Refuses a row with a word that `values.KEY` of its [table] lacks. KEY may be a pattern. */
bool values_check_rows(Error *error);
