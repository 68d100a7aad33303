/* Which of AMD's installers fit a system. */
#pragma once

#include "format/ini.h"
#include "model/facts.h"

typedef struct {
    const char *name, *distribution, *version; /* of os-release */
    Strings families;  /* the index's folders to look in, best first; empty where AMD has none */
    const char *suite; /* where it takes a .deb: Ubuntu's codename. Else NULL */
    const IniSection *row; /* its [platform], or NULL */
} Platform;

/* `distro` is the system's row of rules/distros, or NULL. */
Platform platform_of(const Facts *facts, const IniSection *distro);
/* Whether one of the ID:VERSION words names this very system. */
bool platform_is_among(const Platform *platform, Strings systems);
/* The version of the Ubuntu whose suite it takes, or NULL. */
const char *platform_ubuntu_version(const Platform *platform);
/* Which of a family's folders (8, 9.4, 9.6) is for this system, or NULL. */
const char *platform_folder(const Platform *platform, Strings folders);
/* Which of a folder's files is the installer, or NULL. */
const char *platform_installer(const Platform *platform, Strings files);
