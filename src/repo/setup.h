/* How a release is to be installed on a machine. */
#pragma once

#include "model/finding.h"
#include "repo/platform.h"
#include "repo/release.h"

typedef struct {
    Strings command;   /* amdgpu-install and its options */
    Strings packages;  /* what is installed in its place, on a system that it refuses */
    Strings notes;     /* for people: why it has those options */
    List actions;      /* Action: what must follow it */
    Strings conflicts; /* with what is installed */
    bool blocked;      /* one of them must be cleared first */
} Setup;

Setup setup_plan(const Release *release, const Facts *facts, const Platform *platform);
/* The ROCm tree of that very release, or NULL. */
const Record *setup_existing(const Release *release, const Facts *facts);
