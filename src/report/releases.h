/* AMD's index, and an installer from it, as text or as JSON. */
#pragma once

#include "model/json.h"
#include "repo/index.h"
#include "repo/installer.h"
#include "repo/setup.h"

typedef struct {
    const Facts *facts;
    Platform platform;
    const Index *index;
    const Release *recommended; /* or NULL */
    const char *reason;
} Offer;

/* Without `verbose`, the newest of each series, and no addresses. */
void offer_print(const Offer *offer, bool verbose);
json_t *offer_to_json(const Offer *offer);
json_t *release_to_json(const Release *release, const Offer *offer);

/* What the package adds, what its command will download, and what that conflicts with. */
void installer_print(const Installer *installer, const Release *release, const Setup *setup,
                     bool verbose);
json_t *installer_to_json(const Installer *installer, const Release *release, const Setup *setup);
