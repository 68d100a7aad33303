// Exits with 0 only if a kernel ran on device 0 and gave the right results.
#include <hip/hip_runtime.h>

#include <cstdio>

__global__ void count(unsigned *values)
{
    values[threadIdx.x] = threadIdx.x + 7;
}

static bool ok(hipError_t error)
{
    if (error != hipSuccess)
        fprintf(stderr, "HIP error: %s\n", hipGetErrorString(error));
    return error == hipSuccess;
}

int main()
{
    unsigned results[64], *values;
    if (!ok(hipMalloc(&values, sizeof results)))
        return 1;
    count<<<1, 64>>>(values);
    if (!ok(hipGetLastError()) ||
        !ok(hipMemcpy(results, values, sizeof results, hipMemcpyDeviceToHost)))
        return 1;
    return results[63] != 70;
}
