#include "repo/wheel_sizes.h"

#include "base/arena.h"
#include "python/index_page.h"
#include "repo/http.h"
#include "repo/url.h"

enum { PAGE_LIMIT = 16 * 1024 * 1024, PATIENCE_SECONDS = 5 };

typedef struct {
    const Requirement *requirement;
    const char *python;
    Http *http;
    Fetch page, wheel;
    const WheelLink *link;
} Lookup;

static void read_page(Fetch *page)
{
    Lookup *lookup = page->context;
    if (page->state == FETCH_DONE)
        lookup->link = index_page_newest(buffer_text(&page->body), page->url, lookup->requirement,
                                         lookup->python);
    if (!lookup->link)
        return;
    lookup->wheel = (Fetch){.url = lookup->link->url, .headers_only = true, .state = FETCH_FAILED};
    if (url_may_fetch(lookup->wheel.url, page->url, NULL))
        http_add(lookup->http, &lookup->wheel);
}

static const char *page_of(const Requirement *requirement, Strings index)
{
    const char *url = index.items[1];
    if (text_equal(index.items[0], "--find-links"))
        return url;
    return text_format("%s%s%s/", url, text_ends(url, "/") ? "" : "/", requirement->name);
}

static const char *describe(List lookups)
{
    Strings parts = {0};
    uint64_t total = 0;
    FOR_EACH (const Lookup, lookup, lookups) {
        const char *name = lookup->requirement->name;
        if (lookup->page.state != FETCH_DONE && lookup->page.state != FETCH_ABSENT)
            return text_format("size unknown: %s", lookup->page.error.message);
        if (lookup->link)
            strings_add(&parts, text_format("%s %s", name, lookup->link->version));
        else
            strings_add(&parts,
                        text_format("no %s for Python %s is listed there", name, lookup->python));
        total += lookup->wheel.size;
    }
    return text_format("%s: %s", strings_join(parts, ", "),
                       total ? text_format("about %s, and what they need", text_size(total))
                             : "size unknown");
}

const char *wheel_sizes(List requirements, Strings index, const char *python)
{
    Error error;
    if (!index.count)
        return "size unknown, as the installer's own settings choose that index";
    Http *http =
        url_may_fetch(index.items[1], NULL, &error) ? http_new(PATIENCE_SECONDS, &error) : NULL;
    if (!http)
        return text_format("size unknown: %s", error.message);
    List lookups = {0};
    FOR_EACH (const Requirement, requirement, requirements) {
        Lookup *lookup = NEW(Lookup);
        *lookup =
            (Lookup){.requirement = requirement, .python = text_or(python, "3"), .http = http};
        lookup->page = (Fetch){.url = page_of(requirement, index),
                               .limit = PAGE_LIMIT,
                               .finished = read_page,
                               .context = lookup};
        http_add(http, &lookup->page);
        list_add(&lookups, lookup);
    }
    http_run(http);
    return describe(lookups);
}
