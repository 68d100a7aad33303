/* usage: bench CUBIN
 * Runs the benchmarks of src/proof at full size on an NVIDIA GPU, which the simulator is too slow
 * for. CUDA's driver API has the same signatures as the part of HIP that they call. */
#include "proof/gpu_work.h"
#include "proof/hip.h"
#include "proof/reply.h"

#include <dlfcn.h>
#include <stdio.h>

Hip hip;

static struct {
    int (*init)(unsigned flags);
    int (*retain_context)(void **context, int device);
    int (*set_context)(void *context);
    int (*load_module)(void **module, const char *path);
} cuda;

bool hip_succeeded(int slot, const char *function, int status)
{
    return !status || reply_failed(slot, "%s: CUDA error %d", function, status);
}

static bool bind_cuda(void *library)
{
    static const char *const names[] = {"cuInit", "cuDevicePrimaryCtxRetain", "cuCtxSetCurrent",
                                        "cuModuleLoad", NULL};
    return library && bind_functions(library, names, &cuda) &&
           bind_optional(library, "cuModuleGetFunction", &hip.hipModuleGetFunction) &&
           bind_optional(library, "cuLaunchKernel", &hip.hipModuleLaunchKernel) &&
           bind_optional(library, "cuCtxSynchronize", &hip.hipDeviceSynchronize) &&
           bind_optional(library, "cuMemGetInfo_v2", &hip.hipMemGetInfo) &&
           bind_optional(library, "cuMemAlloc_v2", &hip.hipMalloc) &&
           bind_optional(library, "cuMemFree_v2", &hip.hipFree) &&
           bind_optional(library, "cuMemHostAlloc", &hip.hipHostMalloc) &&
           bind_optional(library, "cuMemFreeHost", &hip.hipHostFree) &&
           bind_optional(library, "cuMemcpyHtoD_v2", &hip.hipMemcpyHtoD) &&
           bind_optional(library, "cuMemcpyDtoH_v2", &hip.hipMemcpyDtoH);
}

int main(int argc, char **argv)
{
    static const char *const benchmarks[] = {"latency", "copy", "fp32", "fp16", NULL};
    void *context, *module;
    if (argc != 2 || !bind_cuda(dlopen("libcuda.so.1", RTLD_LAZY)) || cuda.init(0) ||
        cuda.retain_context(&context, 0) || cuda.set_context(context) ||
        cuda.load_module(&module, argv[1])) {
        fputs("bench: needs a cubin of kernels/bench.hip and an NVIDIA GPU\n", stderr);
        return 2;
    }
    for (const char *const *name = benchmarks; *name; name++)
        if (!bench_measure(0, module, *name))
            return 1;
    reply_passed(0);
    return 0;
}
