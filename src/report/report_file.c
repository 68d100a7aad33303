#include "report/report_file.h"

#include "base/arena.h"
#include "base/path.h"
#include "base/text.h"
#include "host/write.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *report_path;
static int real_output = -1;

bool report_file_check(const char *path, Error *error)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return error_from_errno(error, path);
    }
    bool is_stream = exists && !S_ISREG(status.st_mode);
    return is_stream || text_starts(path, "/dev/std") || access(path_folder(path), W_OK) == 0 ||
           error_from_errno(error, path);
}

bool report_file_begin(const char *path, Error *error)
{
    int memory = memfd_create("report", MFD_CLOEXEC);
    if (memory < 0)
        return error_from_errno(error, path);
    report_path = path;
    fflush(stdout);
    real_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(memory, STDOUT_FILENO);
    close(memory);
    return true;
}

bool report_file_finish(Error *error)
{
    fflush(stdout);
    off_t size = lseek(STDOUT_FILENO, 0, SEEK_END);
    char *bytes = arena_alloc((size_t)size + 1);
    ssize_t length = pread(STDOUT_FILENO, bytes, (size_t)size, 0);
    dup2(real_output, STDOUT_FILENO);
    close(real_output);
    if (length < 0)
        return error_from_errno(error, report_path);
    return native_write(report_path, bytes, (size_t)length, 0644, error);
}
