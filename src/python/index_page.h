/* A page of links to wheels: one package's on an index, or any that --find-links takes. */
#pragma once

#include "python/requirement.h"

typedef struct {
    const char *version, *url;
} WheelLink;

/* The newest release that meets the requirement and fits that Python, such as 3.12, on this kind of
 * machine; or NULL. `url` is the page's own. */
const WheelLink *index_page_newest(const char *page, const char *url,
                                   const Requirement *requirement, const char *python);
