#include "python/index_page.h"

#include "base/arena.h"
#include "base/path.h"
#include "base/text.h"
#include "base/version.h"

static bool fits_python(const char *interpreters, const char *abi, const char *python)
{
    int64_t minor = text_integer_or(text_after(python, "."), 10, 0);
    FOR_EACH_TEXT (tag, text_split(interpreters, ".")) {
        int64_t wanted = text_starts(tag, "cp3") ? text_integer_or(tag + strlen("cp3"), 10, 0) : 0;
        if (text_starts(tag, "py3") || (wanted == minor && !text_ends(abi, "t")) ||
            (wanted && wanted <= minor && text_equal(abi, "abi3")))
            return true;
    }
    return false;
}

/* A file is called NAME-VERSION[-BUILD]-PYTHON-ABI-PLATFORM.whl. NULL for one that does not fit. */
static const char *fitting_version(const char *file, const char *name, const char *python)
{
    Strings parts = text_split(file, "-");
    if (!text_ends(file, ".whl") || parts.count < 5 ||
        !text_equal(python_name(parts.items[0]), name))
        return NULL;
    const char *const *tags = parts.items + parts.count - 3;
    if (!fits_python(tags[0], tags[1], python) ||
        !(text_equal(tags[2], "any.whl") || text_matches(tags[2], "*linux*x86_64*")))
        return NULL;
    return text_replace(text_replace(parts.items[1], "%2B", "+"), "%2b", "+");
}

static const char *absolute(const char *link, const char *page)
{
    const char *host = text_after(page, "://");
    if (text_contains(link, "://") || !host)
        return link;
    if (link[0] == '/')
        return text_format("%.*s%s", (int)((size_t)(host - page) + strcspn(host, "/")), page, link);
    return text_format("%s/%s", path_folder(page), link);
}

const WheelLink *index_page_newest(const char *page, const char *url,
                                   const Requirement *requirement, const char *python)
{
    WheelLink best = {0};
    for (const char *at = page; (at = text_after(at, "href="));) {
        at += strspn(at, "\"'");
        size_t length = strcspn(at, "\"'#?> ");
        const char *link = text_slice(at, length);
        const char *version = fitting_version(path_base(link), requirement->name, python);
        at += length;
        bool is_release = version && text_equal(version_find(version), text_before(version, "+"));
        if (is_release && requirement_accepts(requirement, version) &&
            version_compare(version, best.version) >= 0)
            best = (WheelLink){version, link};
    }
    if (!best.version)
        return NULL;
    best.url = absolute(best.url, url);
    return arena_copy(&best, sizeof best);
}
