/* A directory of AMD's index, and the ROCm release that it holds. The directories are numbered
 * after ROCm (6.4.1), Radeon Software (25.35) or the driver (31.50). */
#pragma once

#include "format/ini.h"

typedef struct {
    const char *directory;
    const char *file;      /* the installer's name; NULL in the built-in table */
    const char *url;       /* of the installer, or of its directory in the built-in table */
    const char *rocm;      /* NULL where neither the names nor the tables tell */
    bool is_newer;         /* than the tables */
    const IniSection *row; /* its series' [release], or NULL */
} Release;

/* False for `latest`, which lags, and for betas. */
bool release_is_directory(const char *name);
Release *release_new(const char *directory, const char *file, const char *url);
/* Newest ROCm first; among equals, the directory that is named after it. */
void releases_sort(List *releases);
/* Of a sorted list, the first of each ROCm release. */
List releases_distinct(List releases);
/* In a sorted list: the ROCm release of that number, else the directory of that name, else the
 * newest of that series. */
const Release *releases_find(List releases, const char *wanted);
/* "ROCm 7.2.4", or "directory 31.80". */
const char *release_label(const Release *release);
/* A key of [installer] as it holds for this release, or NULL. */
const char *release_setting(const Release *release, const char *key);
