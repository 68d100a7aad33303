/* A library as a framework ships it: host code, with GPU code for chosen targets in its
 * .hip_fatbin. The declarations stand in for hip_runtime.h, which a newer clang may not accept. */
struct dim3 {
    unsigned x, y, z;
};

extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);

extern "C" __attribute__((global)) void twice(unsigned *values)
{
    values[__builtin_amdgcn_workitem_id_x()] *= 2;
}
