/* An amdgpu-install package, looked into before anything in it runs. */
#pragma once

#include "repo/platform.h"
#include "repo/sources.h"

#define INSTALLER_PROGRAM "/usr/bin/amdgpu-install"

enum { INSTALLER_LIMIT = 16 * 1024 * 1024 };

typedef struct {
    const char *name, *version;
    bool is_deb;
    Strings files;   /* absolute; without the folders */
    Strings scripts; /* the names of those that run as it is installed or removed */
    List sources;    /* ShippedSource */
} Installer;

/* Reads a .deb or an .rpm. `file` is for messages. */
Installer *installer_read(const char *file, const void *bytes, size_t size, Error *error);
/* Whether it is amdgpu-install, for this platform, with sources only on AMD's hosts or on the
 * server of `index_url`. */
bool installer_check(const Installer *installer, const Platform *platform, const char *index_url,
                     Error *error);
