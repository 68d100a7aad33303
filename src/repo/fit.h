/* How well a release suits a machine, by AMD's support lists. */
#pragma once

#include "repo/platform.h"
#include "repo/release.h"

/* From worst to best. */
typedef enum {
    FIT_NO,       /* it is known not to work */
    FIT_UNKNOWN,  /* the tables do not say, or there is no GPU to ask about */
    FIT_OVERRIDE, /* a GPU: it runs another target's code under a safe override */
    FIT_UNLISTED, /* outside AMD's list, with no known obstacle */
    FIT_SUPPORTED,
} SupportMark;

typedef struct {
    SupportMark gpu, distribution, kernel;
} ReleaseFit;

/* The target whose code this GPU would run: its own, a safe stand-in, or NULL. */
const char *fit_target(const Release *release, const char *gfx);
ReleaseFit fit_release(const Release *release, const Facts *facts, const Platform *platform);
const char *fit_name(SupportMark fit);
/* The one to install, or NULL. The reason is set either way. */
const Release *fit_recommend(List releases, const Facts *facts, const Platform *platform,
                             const char **reason);
