/* The proof for a build. It needs what a real project needs: the HIP and C++ headers, the device
 * bitcode, and a runtime to link against. It is never run. */
#include <hip/hip_runtime.h>

#include <cmath>

__global__ void sines(float *values)
{
    values[threadIdx.x] = sinf(values[threadIdx.x]);
}

int main()
{
    float *values = nullptr;
    if (hipMalloc(&values, 64 * sizeof *values) != hipSuccess)
        return 1;
    hipLaunchKernelGGL(sines, 1, 64, 0, nullptr, values);
    return hipDeviceSynchronize() != hipSuccess;
}
