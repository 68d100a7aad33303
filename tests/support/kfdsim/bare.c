/* usage: bare CODE_OBJECT
 * The least that a HIP program does to run the test kernel on each GPU: what `rocdoctor smoke` is
 * timed against. It links the runtime in the ordinary way, and makes do without its headers. */
#include "proof/hip.h"

#include <stdio.h>

#define DECLARE(result, name, parameters) result name parameters;
HIP_FUNCTIONS(DECLARE)

enum { ITEMS = 64, CODE_LIMIT = 1 << 20 };

static bool runs_on(int device, const void *code)
{
    unsigned values[ITEMS] = {0}, count = ITEMS, seed = 0;
    void *module, *kernel, *memory, *arguments[] = {&memory, &memory, &count, &seed};
    return !hipSetDevice(device) && !hipModuleLoadData(&module, code) &&
           !hipModuleGetFunction(&kernel, module, "smoke") && !hipMalloc(&memory, sizeof values) &&
           !hipMemcpyHtoD(memory, values, sizeof values) &&
           !hipModuleLaunchKernel(kernel, 1, 1, 1, ITEMS, 1, 1, 0, NULL, arguments, NULL) &&
           !hipMemcpyDtoH(values, memory, sizeof values) && values[ITEMS - 1] == ITEMS - 1;
}

int main(int argc, char **argv)
{
    static _Alignas(16) char code[CODE_LIMIT];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file)
        return 2;
    size_t length = fread(code, 1, sizeof code, file);
    fclose(file);
    int count;
    if (!length || hipGetDeviceCount(&count))
        return 1;
    for (int device = 0; device < count; device++)
        if (!runs_on(device, code))
            return 1;
    return 0;
}
