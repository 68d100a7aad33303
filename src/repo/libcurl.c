#include "repo/libcurl.h"

#include "base/text.h"
#include "repo/url.h"

#include <stdlib.h>

Libcurl libcurl;

bool libcurl_load(Error *error)
{
    static const char *const names[] = {CURL_FUNCTIONS(LIBRARY_NAME) NULL};
    return library_load(STRINGS("libcurl.so.4", "libcurl-gnutls.so.4"), names, &libcurl, error);
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return text_is_empty(value) ? NULL : value;
}

/* The curl program reads these; the library does not. */
static void trust_named_authorities(CURL *handle)
{
    const char *bundle = variable("CURL_CA_BUNDLE");
    const char *file = text_or(bundle, variable("SSL_CERT_FILE"));
    const char *folder = bundle ? NULL : variable("SSL_CERT_DIR");
    if (file)
        libcurl.curl_easy_setopt(handle, CURLOPT_CAINFO, file);
    if (file || folder)
        libcurl.curl_easy_setopt(handle, CURLOPT_CAPATH, folder);
}

CURL *libcurl_handle(const char *url)
{
    Url parts;
    CURL *handle = libcurl.curl_easy_init();
    if (!handle)
        die("libcurl cannot start");
    libcurl.curl_easy_setopt(handle, CURLOPT_URL, url);
    libcurl.curl_easy_setopt(handle, CURLOPT_USERAGENT, "rocdoctor/" ROCDOCTOR_VERSION);
    libcurl.curl_easy_setopt(handle, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    trust_named_authorities(handle);
    /* Through a proxy, plain HTTP would leave the machine after all. */
    if (url_parse(url, &parts) && !parts.secure)
        libcurl.curl_easy_setopt(handle, CURLOPT_NOPROXY, "*");
    return handle;
}
