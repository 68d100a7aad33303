#include "cli/offer.h"

#include "base/arena.h"
#include "base/text.h"
#include "repo/fit.h"

bool offer_find(const Options *options, const Survey *survey, Offer *offer, Error *error)
{
    IndexRequest request = {options->index_url, options->offline, options->network_timeout};
    *offer =
        (Offer){.facts = survey->facts, .platform = platform_of(survey->facts, survey->distro)};
    if (!offer->platform.families.count) {
        offer->index = NEW(Index);
        offer->reason = text_format("AMD has no installer for %s.", offer->platform.name);
        return true;
    }
    if (!(offer->index = index_read(&request, &offer->platform, error)))
        return false;
    offer->recommended =
        fit_recommend(offer->index->releases, offer->facts, &offer->platform, &offer->reason);
    return true;
}
