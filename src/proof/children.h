/* What runs in a child. Each takes a job of NAME=VALUE words and answers through proof/reply.h. */
#pragma once

#include "base/list.h"

/* Runs the test kernel on several GPUs at once.
 *   runtime=PATH, hsa=PATH, comgr=PATH  the workload's own libraries
 *   python=PATH       the workload, too, gets its runtime through dlopen
 *   gpu=INDEX,PCI,CODE,ALLOWED,LAUNCH   a slot: the expected device, the target whose code to load
 *                     (empty for the reported one), the targets that are native or safe for it,
 *                     and "launch" or "load"
 * Without gpu=, each device that the runtime finds is a slot, unless an override hides its target.
 *   targets=IDS       those that the workload holds
 *   only=PCI          the one device to test
 *   measure=NAME      a benchmark to follow the test
 * Replies: device, device_target, pci, target. */
void child_kernel(Strings job);
/* Replies: device (the renderer), software. */
void child_egl(Strings job);
void child_vulkan(Strings job);
/* hipcc=PATH target=GFX seconds=N */
void child_compile(Strings job);
/* library=PATH. Replies: device. */
void child_cuinit(Strings job);
/* A slot for each device of rocm-smi. Replies: library, pci, and the names in proof/sensors.c. */
void child_sensors(Strings job);
