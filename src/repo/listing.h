/* A web server's HTML listing of a directory. */
#pragma once

#include "base/error.h"
#include "base/list.h"

enum { LISTING_LIMIT = 2 * 1024 * 1024, LISTING_MAX_NAMES = 2000 };

typedef struct {
    Strings names;     /* of what is directly in the directory, without a trailing slash */
    bool is_listing;   /* it calls itself an index, or links to its parent */
    const char *title; /* or NULL */
} Listing;

/* `url` is the page's own, with its trailing slash. Links that lead anywhere else are left out. */
bool listing_parse(const char *url, const char *bytes, size_t length, Listing *listing,
                   Error *error);
/* Whether the name can stand unescaped in an address and as a file's name. */
bool listing_name_is_plain(const char *name);
