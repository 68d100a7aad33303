#include "repo/download.h"

#include "base/path.h"
#include "host/write.h"
#include "repo/url.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Anyone may read it, since apt does so as its own user. */
static bool store(Download *download, Buffer package, Error *error)
{
    const char *base = text_starts(getenv("TMPDIR"), "/") ? getenv("TMPDIR") : "/tmp";
    char *folder = text_format("%s/rocdoctor-XXXXXX", base);
    if (!mkdtemp(folder))
        return error_from_errno(error, base);
    download->file = path_join(folder, download->release->file);
    bool stored =
        native_write(download->file, package.bytes, package.length, 0644, error) &&
        ((!chmod(download->file, 0644) && !chmod(folder, 0755)) || error_from_errno(error, folder));
    if (!stored)
        download_discard(download);
    return stored;
}

bool download_installer(Download *download, Error *error)
{
    const Release *release = download->release;
    Fetch fetch = {.url = release->url, .limit = INSTALLER_LIMIT, .progress = download->progress};
    Error refusal;
    Http *http = http_new(download->patience, error);
    if (!http)
        return false;
    http_add(http, &fetch);
    http_run(http);
    if (fetch.state != FETCH_DONE)
        return error_set(error, "%s", fetch.error.message);
    download->installer =
        installer_read(release->file, buffer_text(&fetch.body), fetch.body.length, error);
    if (!download->installer)
        return false;
    if (!installer_check(download->installer, download->platform, download->index_url, &refusal))
        return error_set(error, "refused %s: %s", url_public(release->url), refusal.message);
    return store(download, fetch.body, error);
}

void download_discard(const Download *download)
{
    unlink(download->file);
    rmdir(path_folder(download->file));
}
