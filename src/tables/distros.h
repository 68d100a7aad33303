/* Distributions, from rules/distros. */
#pragma once

#include "format/ini.h"

/* The row for an os-release, with the keys that it inherits. Never NULL. */
const IniSection *distro_find(const char *id, Strings id_like);
/* The value of NAME in a key that holds NAME:VALUE words, or NULL. */
const char *distro_lookup(const IniSection *distro, const char *key, const char *name);
