/* The GPU side of the stand-in for PyTorch: it multiplies 8 x 8 matrices through the real HIP. The
 * declarations stand in for hip_runtime.h, which a newer clang may not accept. */
struct dim3 {
    unsigned x, y, z;
};

extern "C" {
int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);
int hipMalloc(void **, unsigned long);
int hipMemcpy(void *, const void *, unsigned long, int);
}

enum { SIDE = 8, CELLS = SIDE * SIDE, TO_DEVICE = 1, TO_HOST = 2 };

extern "C" __attribute__((global)) void square(const unsigned *in, unsigned *out)
{
    unsigned cell = __builtin_amdgcn_workitem_id_x(), sum = 0;
    for (unsigned k = 0; k < SIDE; k++)
        sum += in[cell / SIDE * SIDE + k] * in[k * SIDE + cell % SIDE];
    out[cell] = sum;
}

/* Squares the matrix in place. Returns HIP's status. */
extern "C" int square_on_gpu(unsigned *matrix)
{
    const unsigned long size = CELLS * sizeof *matrix;
    void *in, *out, *arguments[] = {&in, &out};
    int status = hipMalloc(&in, size);
    status = status ? status : hipMalloc(&out, size);
    status = status ? status : hipMemcpy(in, matrix, size, TO_DEVICE);
    status = status ? status
                    : hipLaunchKernel((const void *)square, {1, 1, 1}, {CELLS, 1, 1}, arguments, 0,
                                      nullptr);
    return status ? status : hipMemcpy(matrix, out, size, TO_HOST);
}
