/* The part of rocBLAS that rocdoctor calls. It is declared here so that building needs no ROCm. */
#pragma once

#include <stdint.h>

#define ROCBLAS_FUNCTIONS(X)                                                                       \
    X(const char *, rocblas_status_to_string, (int status))                                        \
    X(int, rocblas_create_handle, (void **handle))                                                 \
    X(int, rocblas_sgemm,                                                                          \
      (void *handle, int a_operation, int b_operation, int m, int n, int k, const float *alpha,    \
       const float *a, int a_stride, const float *b, int b_stride, const float *beta, float *c,    \
       int c_stride))                                                                              \
    X(int, rocblas_gemm_ex,                                                                        \
      (void *handle, int a_operation, int b_operation, int m, int n, int k, const void *alpha,     \
       const void *a, int a_type, int a_stride, const void *b, int b_type, int b_stride,           \
       const void *beta, const void *c, int c_type, int c_stride, void *d, int d_type,             \
       int d_stride, int sum_type, int algorithm, int32_t solution, uint32_t flags))

enum { BLAS_NO_TRANSPOSE = 111, BLAS_FP16 = 150, BLAS_FP32 = 151 };
