/* The least that a program does to have rocBLAS multiply 64 x 64 matrices in FP32 and FP16: what
 * `rocdoctor check` is timed against. It links the libraries in the ordinary way. */
#include "proof/hip.h"
#include "proof/rocblas.h"

#include <unistd.h>

#define DECLARE(result, name, parameters) result name parameters;
HIP_FUNCTIONS(DECLARE)
ROCBLAS_FUNCTIONS(DECLARE)

enum { N = 64 };

int main(void)
{
    static float values[N * N];
    const float one = 1, zero = 0;
    void *handle, *a, *c;
    for (int i = 0; i < N * N; i++)
        values[i] = 1;
    if (rocblas_create_handle(&handle) || hipMalloc(&a, sizeof values) ||
        hipMalloc(&c, sizeof values) || hipMemcpyHtoD(a, values, sizeof values) ||
        rocblas_sgemm(handle, BLAS_NO_TRANSPOSE, BLAS_NO_TRANSPOSE, N, N, N, &one, a, N, a, N,
                      &zero, c, N) ||
        hipMemcpyDtoH(values, c, sizeof values) || values[0] != N)
        return 1;
    /* Like the proof, it spares itself the libraries' exit handlers. */
    _exit(rocblas_gemm_ex(handle, BLAS_NO_TRANSPOSE, BLAS_NO_TRANSPOSE, N, N, N, &one, a, BLAS_FP16,
                          N, a, BLAS_FP16, N, &zero, c, BLAS_FP16, N, c, BLAS_FP16, N, BLAS_FP32, 0,
                          0, 0) ||
          hipMemcpyDtoH(values, c, sizeof values));
}
