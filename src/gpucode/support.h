/* How far a GPU can run all the code of an inventory. */
#pragma once

#include "gpucode/inventory.h"
#include "model/facts.h"

typedef enum { RUNS_NATIVELY, RUNS_BY_OVERRIDE, RUNS_NOT, RUNS_UNKNOWN } Runs;

typedef struct {
    const Record *gpu;
    Runs runs;
    const char *override;
    Strings lacking; /* the holders that have no code for it even so */
} GpuSupport;

GpuSupport *inventory_on_gpu(const Record *gpu, const Inventory *inventory, Strings environment);
