/* A machine boiled down to what rules/compare.ini lists, and the differences between two. */
#pragma once

#include "format/ini.h"
#include "rules/template.h"

typedef enum { TRAIT_FACT, TRAIT_SIZE, TRAIT_COUNT } TraitType;

/* One line of that table. */
typedef struct {
    const IniSection *area;
    TraitType type;
    FactName fact;
    const Template *name;
} Trait;

typedef struct {
    const Trait *trait;
    const char *name;
    const char *before, *after; /* NULL where it is not there */
    bool unknown;               /* on one side, so it may not differ at all */
} Difference;

/* Fills in a list of Trait. An error starts with "FILE:LINE: ". */
bool traits_compile(List *traits, Error *error);
/* A profile is one string, equal for machines that are alike, so that it serves as a key. */
const char *profile_of(List traits, const Facts *facts);
/* Difference, in the order of the table. */
List profile_differences(List traits, const char *before, const char *after);
