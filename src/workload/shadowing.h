/* An earlier `make install` may have left an older copy of a library, which the loader now takes in
 * place of a package's. */
#pragma once

#include "elf/loader.h"

/* Adds a problem for each symbol that a loaded library needs, and that only a copy which was passed
 * over defines. The libraries in the program's `own_folder` are meant to win. */
void check_shadowing_copies(ProcessImage *image, const char *own_folder);
