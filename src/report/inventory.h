/* What `inspect` prints. `supports` holds a GpuSupport for each GPU. */
#pragma once

#include "gpucode/support.h"

void report_inventory_json(const Inventory *inventory, List supports);
void report_inventory_text(const Inventory *inventory, List supports, bool verbose);
