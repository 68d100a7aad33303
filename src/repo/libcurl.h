/* libcurl, opened when it is first needed. */
#pragma once

#include "host/library.h"

/* Its checks are macros that call the functions by name. */
#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>

/* clang-format off */
#define CURL_FUNCTIONS(X) \
    X(curl_easy_init) X(curl_easy_cleanup) X(curl_easy_setopt) X(curl_easy_getinfo) \
    X(curl_easy_strerror) X(curl_slist_append) X(curl_slist_free_all) \
    X(curl_multi_init) X(curl_multi_cleanup) X(curl_multi_setopt) X(curl_multi_add_handle) \
    X(curl_multi_remove_handle) X(curl_multi_perform) X(curl_multi_wait) X(curl_multi_info_read)
typedef struct { CURL_FUNCTIONS(LIBRARY_MEMBER) } Libcurl;
/* clang-format on */

extern Libcurl libcurl;

bool libcurl_load(Error *error);
/* A handle for one request that verifies its peer, and heeds the proxy and CA variables. */
CURL *libcurl_handle(const char *url);
