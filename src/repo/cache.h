/* The pages of one index as they were last read. The cache is only a help: one that is damaged or
 * cannot be written counts as empty. */
#pragma once

#include "repo/http.h"

typedef struct Cache Cache;

typedef struct {
    Strings names;
    Validators validators;
} CachedPage;

Cache *cache_open(const char *index_url);
/* `path` is relative to the index. NULL for a page that is not there. */
const CachedPage *cache_get(const Cache *cache, const char *path);
void cache_put(Cache *cache, const char *path, const CachedPage *page);
/* The day on which it was saved, or NULL. */
const char *cache_date(const Cache *cache);
void cache_save(Cache *cache);
