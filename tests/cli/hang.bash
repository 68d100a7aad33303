# hanging_reads PART: builds $BATS_TEST_TMPDIR/hang.so. Preloaded, it makes a read of any file whose
# path holds PART wait for ever, as one does whose driver has hung.
hanging_reads() {
    cc -x c "-DPART=\"$1\"" -shared -fPIC -o "$BATS_TEST_TMPDIR/hang.so" - <<'END'
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
ssize_t read(int fd, void *bytes, size_t size) {
    char link[64], path[4096] = "";
    sprintf(link, "/proc/self/fd/%d", fd);
    readlink(link, path, sizeof path - 1);
    return strstr(path, PART) ? pause() : syscall(SYS_read, fd, bytes, size);
}
END
}
