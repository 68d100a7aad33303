/* Which of a machine's GPUs count when one answer must serve them all. */
#pragma once

#include "model/facts.h"

/* Whether it was given to a virtual machine, or is otherwise kept from the host on purpose. */
bool gpu_is_set_aside(const Record *gpu);
/* Of these `gpu` records, the discrete ones; without any, the integrated ones. Beside a card, the
 * processor's graphics are rarely what is meant. One that is set aside never counts. */
List gpus_that_count(List gpus);
/* Of the machine's GPUs with a known target, the first of each target that counts. */
List gpus_by_target(const Facts *facts);
/* The targets of those. */
Strings targets_that_count(const Facts *facts);
