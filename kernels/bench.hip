/* The kernels of `smoke --bench`. They need no ROCm header, and nvcc compiles them too. */
#ifdef __NVCC__
#include <cuda_fp16.h>
#define KERNEL extern "C" __global__ __launch_bounds__(256)
#define DEVICE static __device__ __forceinline__
#define SHARED __shared__
#define ITEM threadIdx.x
#define GROUP_X blockIdx.x
#define GROUP_Y blockIdx.y
#define BARRIER() __syncthreads()
typedef __half2 HalfPair;
#else
#define KERNEL extern "C" __attribute__((global, amdgpu_flat_work_group_size(1, 256)))
#define DEVICE static inline __attribute__((device, always_inline))
#define SHARED __attribute__((shared))
#define ITEM __builtin_amdgcn_workitem_id_x()
#define GROUP_X __builtin_amdgcn_workgroup_id_x()
#define GROUP_Y __builtin_amdgcn_workgroup_id_y()
#define BARRIER()                                                                                  \
    do {                                                                                           \
        __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");                                     \
        __builtin_amdgcn_s_barrier();                                                              \
        __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");                                     \
    } while (0)
typedef _Float16 HalfPair __attribute__((ext_vector_type(2)));
#endif

enum { SIDE = 16, QUAD = 4 };

template <typename Number> struct alignas(16) Quad {
    Number at[QUAD];
};

/* c = transpose(a) * b for square row-major matrices whose size is a multiple of 64. A work-group
 * of 256 items computes a 64 x 64 tile, and each item 4 x 4 of that. */
template <typename Number>
DEVICE void multiply(Quad<Number> *c, const Quad<Number> *a, const Quad<Number> *b, unsigned size)
{
    SHARED Quad<Number> a_tile[SIDE][SIDE], b_tile[SIDE][SIDE];
    unsigned x = ITEM % SIDE, y = ITEM / SIDE, stride = size / QUAD;
    Quad<Number> sum[QUAD] = {};

    for (unsigned start = 0; start < size; start += SIDE) {
        a_tile[y][x] = a[(start + y) * stride + GROUP_Y * SIDE + x];
        b_tile[y][x] = b[(start + y) * stride + GROUP_X * SIDE + x];
        BARRIER();
#pragma unroll 4
        for (unsigned k = 0; k < SIDE; k++) {
            Quad<Number> left = a_tile[k][y], right = b_tile[k][x];
#pragma unroll
            for (unsigned i = 0; i < QUAD * QUAD; i++)
                sum[i / QUAD].at[i % QUAD] += left.at[i / QUAD] * right.at[i % QUAD];
        }
        BARRIER();
    }
#pragma unroll
    for (unsigned i = 0; i < QUAD; i++)
        c[((GROUP_Y * SIDE + y) * QUAD + i) * stride + GROUP_X * SIDE + x] = sum[i];
}

KERNEL void multiply_fp32(Quad<float> *c, const Quad<float> *a, const Quad<float> *b, unsigned size)
{
    multiply(c, a, b, size);
}

/* Two products at once, one in each half of a word: that is how GPUs reach their FP16 rate. */
KERNEL void multiply_fp16(Quad<HalfPair> *c, const Quad<HalfPair> *a, const Quad<HalfPair> *b,
                          unsigned size)
{
    multiply(c, a, b, size);
}

/* The least work that still shows that each launch ran. For one item. */
KERNEL void count_launch(unsigned *counter)
{
    *counter += 1;
}
