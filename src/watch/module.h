/* The parts of the audit module, which the loader puts into every watched program (rtld-audit(7)).
 * It has no C library, so that it loads under any glibc and leaves the program's own alone. */
#pragma once

#include "watch/events.h"

#include <link.h>
#include <stdbool.h>
#include <stddef.h>

/* log_module.c */

long system_call(long number, long first, long second, long third);
bool is_same(const char *left, const char *right);
bool has_prefix(const char *text, const char *prefix);
const char *base_name(const char *path);
/* False where there is no log any more. */
bool log_open(void);
/* From now on, this program is noted however full the log is. False where it was already. */
bool log_insist(void);
void note(EventKind kind, long number, const char *text);
void note_options(char *const *arguments);
void note_variables(char *const *environment);

/* symbols_module.c */

/* The address of what the object defines under that name, or NULL. */
void *symbol_address(const struct link_map *object, const char *name);
/* Makes each later lookup of the object's function give `replacement`. Unlike la_symbind64, this
 * also reaches callers that were built with -fno-plt, or bound at once under an older glibc. */
bool symbol_redirect(const struct link_map *object, const char *name, void *replacement);

/* hooks_module.c */

/* Whether the path is that of a library through which programs reach a GPU. */
bool is_runtime(const char *path);
void hooks_attach(const struct link_map *object);
void hooks_detach(const struct link_map *object);

/* audit_module.c */

/* The environment as the program has it now. */
char *const *live_environment(void);
/* The path of the object that holds the address. */
const char *object_at(const void *address);
