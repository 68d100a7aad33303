#include "host/memory.h"

#include "host/file.h"

#include <unistd.h>

struct rlimit memory_cap(rlim_t more)
{
    struct rlimit earlier = {RLIM_INFINITY, RLIM_INFINITY};
    Buffer statm;
    int64_t pages;
    if (getrlimit(RLIMIT_AS, &earlier) == 0 &&
        native_read("/proc/self/statm", ATTRIBUTE_LIMIT, &statm, NULL) &&
        text_to_integer(text_before(buffer_text(&statm), " "), 10, &pages)) {
        rlim_t cap = (rlim_t)pages * (rlim_t)getpagesize() + more;
        if (cap < earlier.rlim_cur)
            setrlimit(RLIMIT_AS, &(struct rlimit){cap, earlier.rlim_max});
    }
    return earlier;
}

void memory_restore(struct rlimit earlier)
{
    setrlimit(RLIMIT_AS, &earlier);
}
