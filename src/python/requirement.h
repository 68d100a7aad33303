/* The names, versions and requirements of Python packages. */
#pragma once

#include "base/list.h"

typedef struct {
    const char *name;   /* as python_name gives it */
    const char *extras; /* what stands between the brackets, or NULL */
    Strings clauses;    /* such as >=2.1 */
    const char *marker; /* the condition after the semicolon, or NULL */
} Requirement;

/* The form in which names are compared: flash-attn for Flash_Attn. */
const char *python_name(const char *name);
/* The part after the plus sign, such as rocm6.4; or NULL. */
const char *python_local_tag(const char *version);

/* Such as `torch[device-gfx942] (>=2.1,<3) ; extra == "gpu"`. NULL where it starts with no name. */
const Requirement *requirement_parse(const char *text);
/* The name that the text starts with, or NULL. */
const char *requirement_name(const char *text);
/* Whether it has no condition, or only one that every machine with ROCm meets. */
bool requirement_always_holds(const Requirement *requirement);
/* A pre-release counts as its release, as builds from source are named so, unless a clause asks
 * for one pre-release exactly. */
bool requirement_accepts(const Requirement *requirement, const char *version);
/* Without its marker. */
const char *requirement_text(const Requirement *requirement);
