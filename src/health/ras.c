/* ECC error counts and retired memory pages: the driver's "ras" folder. */
#include "health/probes.h"

#include "base/arena.h"
#include "base/path.h"
#include "format/sysfs.h"
#include "host/file.h"

#include <errno.h>
#include <inttypes.h>

/* The driver's default limit is one page for this many bytes of video memory. */
enum { BYTES_PER_BAD_PAGE = 100 * 1024 * 1024 };

static const struct {
    const char *key, *fact, *word;
    bool optional; /* only some blocks, and only newer drivers, have it */
} counters[] = {
    {"ue", "ecc_uncorrectable", "uncorrectable", false},
    {"de", "ecc_deferred", "deferred", true},
    {"ce", "ecc_corrected", "corrected", false},
};

/* The driver names a block's file in one of two ways. NULL for another file. */
static const char *block_of(const char *file)
{
    if (text_starts(file, "aca_"))
        return text_after(file, "aca_");
    return text_ends(file, "_err_count") ? text_before(file, "_err_count") : NULL;
}

static bool add_block(Card *card, const char *path, int64_t totals[static COUNT(counters)],
                      Error *error)
{
    int64_t counts[COUNT(counters)] = {0};
    Buffer content;
    if (!card_read(card, path, &content, error))
        return false;
    const char *text = buffer_text(&content);
    for (size_t i = 0; i < COUNT(counters); i++) {
        if (counters[i].optional && !text_contains(text, text_format("%s:", counters[i].key)))
            continue;
        if (!sysfs_number(text, counters[i].key, &counts[i]) || counts[i] < 0 ||
            counts[i] > INT64_MAX - totals[i])
            return error_set(error, "%s: no counts in it", path);
    }
    for (size_t i = 0; i < COUNT(counters); i++) {
        totals[i] += counts[i];
        if (counts[i])
            fact_add(card->gpu, "ecc_blocks",
                     text_format("%" PRId64 " %s in %s", counts[i], counters[i].word,
                                 block_of(path_base(path))));
    }
    return true;
}

/* What one block counts stands even if another cannot be read. Only a zero needs them all. */
void probe_ecc(Card *card)
{
    const char *folder = path_join(card->folder, "ras");
    int64_t totals[COUNT(counters)] = {0};
    Error error = {0};
    size_t blocks = 0;
    FOR_EACH_TEXT (name, host_list(folder, &error)) {
        if (!block_of(name))
            continue;
        add_block(card, path_join(folder, name), totals, &error);
        blocks++;
    }
    if (!blocks && !error.message)
        error = (Error){folder, ENOENT};
    for (size_t i = 0; i < COUNT(counters); i++) {
        if (totals[i] || !error.message)
            fact_set_int(card->gpu, counters[i].fact, totals[i]);
        else
            card_doubt(card, counters[i].fact, &error);
    }
}

/* 0 where there is none. A negative parameter asks for the driver's formula. */
static int64_t page_limit(const Record *gpu)
{
    int64_t parameter;
    if (host_read_integer("/sys/module/amdgpu/parameters", "bad_page_threshold", &parameter) &&
        parameter >= 0)
        return parameter;
    return fact_int(gpu, "vram") / BYTES_PER_BAD_PAGE;
}

/* A line is "NUMBER : SIZE : FLAG". R is retired, P waits for that, and F could not be. */
static bool count_pages(Card *card, int64_t *pages, int64_t *in_use, Error *error)
{
    const char *path = path_join(card->folder, "ras/gpu_vram_bad_pages");
    Buffer content;
    if (!card_read(card, path, &content, error))
        return false;
    if (strlen(buffer_text(&content)) != content.length)
        return error_set(error, "%s: not a list of pages", path);
    FOR_EACH_TEXT (line, text_split(buffer_text(&content), "\n")) {
        if (!text_matches(line, "0x* : 0x* : [RPF]"))
            return error_set(error, "%s: not a list of pages", path);
        ++*pages;
        if (!text_ends(line, "R"))
            ++*in_use;
    }
    return true;
}

void probe_retired_pages(Card *card)
{
    int64_t pages = 0, in_use = 0;
    Error error;
    if (!count_pages(card, &pages, &in_use, &error)) {
        FOR_EACH_TEXT (fact, STRINGS("bad_pages", "bad_pages_in_use", "bad_page_percent"))
            card_doubt(card, fact, &error);
        return;
    }
    fact_set_int(card->gpu, "bad_pages", pages);
    fact_set_int(card->gpu, "bad_pages_in_use", in_use);
    int64_t limit = page_limit(card->gpu);
    if (limit > 0) {
        fact_set_int(card->gpu, "bad_page_limit", limit);
        fact_set_int(card->gpu, "bad_page_percent", pages * 100 / limit);
    }
}
