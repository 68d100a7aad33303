/* What `releases` and `install` share: AMD's index, as it concerns this machine. */
#pragma once

#include "cli/command.h"
#include "report/releases.h"

#define INDEX_OPTIONS "index-url network-timeout"

/* Where AMD has no installer for the system, the index is empty and nothing is fetched. */
bool offer_find(const Options *options, const Survey *survey, Offer *offer, Error *error);
