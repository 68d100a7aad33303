/* Starts the CUDA driver API through ZLUDA's libcuda. */
#include "proof/children.h"

#include "base/text.h"
#include "host/account.h"
#include "proof/reply.h"

#include <dlfcn.h>

static struct {
    int (*init)(unsigned flags);
    int (*get_device)(int *device, int ordinal);
    int (*get_name)(char *name, int size, int device);
} cuda;

static bool succeeded(const char *function, int status)
{
    return !status || reply_failed(SHARED_SLOT, "%s failed with CUDA error %d", function, status);
}

void child_cuinit(Strings job)
{
    static const char *const names[] = {"cuInit", "cuDeviceGet", "cuDeviceGetName", NULL};
    reply_stage(SHARED_SLOT, "load");
    void *library = dlopen(text_or(environment_get(job, "library"), "libcuda.so.1"), RTLD_LAZY);
    if (!library) {
        reply_failed(SHARED_SLOT, "%s", dlerror());
        return;
    }
    if (!bind_functions(library, names, &cuda))
        return;
    reply_stage(SHARED_SLOT, "initialise");
    if (!succeeded("cuInit", cuda.init(0)))
        return;

    reply_stage(SHARED_SLOT, "find device");
    char name[256] = "";
    int device;
    if (succeeded("cuDeviceGet", cuda.get_device(&device, 0)) &&
        succeeded("cuDeviceGetName", cuda.get_name(name, sizeof name - 1, device))) {
        reply(SHARED_SLOT, "device", "%s", name);
        reply_passed(SHARED_SLOT);
    }
}
