#!/usr/bin/python3
"""Exits with 0 only if OpenCL builds a kernel for the first GPU that it finds, and gets the right results."""
import ctypes as c
import os

GPU, COPY_HOST_PTR, ITEMS = 4, 32, 64
cl = c.CDLL("libOpenCL.so.1")
pointer, size = c.c_void_p, c.c_size_t


def made(name, *arguments):
    function, status = getattr(cl, name), c.c_int()
    function.restype = pointer
    result = pointer(function(*arguments, c.byref(status)))
    if status.value:
        raise SystemExit(f"{name} failed with status {status.value}")
    return result


platforms, device = (pointer * 8)(), pointer()
cl.clGetPlatformIDs(8, platforms, None)
if all(cl.clGetDeviceIDs(pointer(platform), c.c_uint64(GPU), 1, c.byref(device), None) for platform in platforms if platform):
    raise SystemExit("no GPU")
context = made("clCreateContext", None, 1, c.byref(device), None, None)
queue = made("clCreateCommandQueue", context, device, c.c_uint64(0))
source = c.c_char_p(b"kernel void add(global uint *a) { a[get_global_id(0)] += 7; }")
program = made("clCreateProgramWithSource", context, 1, c.byref(source), None)
cl.clBuildProgram(program, 1, c.byref(device), b"", None, None)
kernel = made("clCreateKernel", program, b"add")
values = (c.c_uint32 * ITEMS)(*range(ITEMS))
buffer = made("clCreateBuffer", context, c.c_uint64(COPY_HOST_PTR), size(4 * ITEMS), values)
cl.clSetKernelArg(kernel, 0, size(8), c.byref(buffer))
cl.clEnqueueNDRangeKernel(queue, kernel, 1, None, c.byref(size(ITEMS)), None, 0, None, None)
cl.clEnqueueReadBuffer(queue, buffer, 1, size(0), size(4 * ITEMS), values, 0, None, None)
os._exit(list(values) != [item + 7 for item in range(ITEMS)])
