/* The part of OpenCL 1.2 that rocdoctor calls. It is declared here so that building needs no
 * OpenCL. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define OPENCL_FUNCTIONS(X)                                                                        \
    X(int, clGetPlatformIDs, (uint32_t room, void **platforms, uint32_t *count))                   \
    X(int, clGetDeviceIDs,                                                                         \
      (void *platform, uint64_t type, uint32_t room, void **devices, uint32_t *count))             \
    X(int, clGetDeviceInfo, (void *device, uint32_t name, size_t room, void *value, size_t *size)) \
    X(void *, clCreateContext,                                                                     \
      (const intptr_t *properties, uint32_t count, void *const *devices, void *notify, void *data, \
       int *status))                                                                               \
    X(void *, clCreateCommandQueue,                                                                \
      (void *context, void *device, uint64_t properties, int *status))                             \
    X(void *, clCreateProgramWithSource,                                                           \
      (void *context, uint32_t count, const char **texts, const size_t *lengths, int *status))     \
    X(int, clBuildProgram,                                                                         \
      (void *program, uint32_t count, void *const *devices, const char *options, void *notify,     \
       void *data))                                                                                \
    X(int, clGetProgramBuildInfo,                                                                  \
      (void *program, void *device, uint32_t name, size_t room, void *value, size_t *size))        \
    X(void *, clCreateKernel, (void *program, const char *name, int *status))                      \
    X(void *, clCreateBuffer,                                                                      \
      (void *context, uint64_t flags, size_t size, void *host, int *status))                       \
    X(int, clSetKernelArg, (void *kernel, uint32_t index, size_t size, const void *value))         \
    X(int, clEnqueueNDRangeKernel,                                                                 \
      (void *queue, void *kernel, uint32_t dimensions, const size_t *offsets, const size_t *items, \
       const size_t *group, uint32_t wait_count, void *const *wait_for, void **event))             \
    X(int, clEnqueueReadBuffer,                                                                    \
      (void *queue, void *buffer, uint32_t blocking, size_t offset, size_t size, void *host,       \
       uint32_t wait_count, void *const *wait_for, void **event))

enum {
    OPENCL_DEVICE_TYPE_GPU = 4,
    OPENCL_MEM_READ_WRITE = 1,
    OPENCL_MEM_COPY_HOST_PTR = 32,
    OPENCL_DEVICE_VENDOR_ID = 0x1001,
    OPENCL_DEVICE_NAME = 0x102b,
    OPENCL_PROGRAM_BUILD_LOG = 0x1183,
    OPENCL_DEVICE_TOPOLOGY_AMD = 0x4037,
    OPENCL_DEVICE_BOARD_NAME_AMD = 0x4038,
    OPENCL_DEVICE_PCI_BUS_INFO_KHR = 0x410f,
};

typedef struct {
    uint32_t domain, bus, device, function;
} OpenclBusInfo;

typedef struct {
    uint32_t type;
    uint8_t unused[17], bus, device, function;
} OpenclTopology;
