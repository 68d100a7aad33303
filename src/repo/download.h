/* An installer's way from the index to a file that a package manager can read. */
#pragma once

#include "repo/http.h"
#include "repo/installer.h"
#include "repo/release.h"

typedef struct {
    const Release *release;
    const Platform *platform;
    const char *index_url;
    unsigned patience; /* as in http_new */
    void (*progress)(uint64_t received, uint64_t total);

    const Installer *installer;
    const char *file;
} Download;

/* Only a whole package that passed installer_check is ever written. */
bool download_installer(Download *download, Error *error);
void download_discard(const Download *download);
