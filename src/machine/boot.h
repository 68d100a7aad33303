/* The boot loader's configuration: the `boot` facts. */
#pragma once

#include "machine/survey.h"

#define GRUB_DEFAULTS "/etc/default/grub"
#define KERNEL_CMDLINE "/etc/kernel/cmdline"

/* It follows the probes of the `os`, `system` and `kernel` facts. */
void probe_boot(Survey *survey);
/* GRUB_DEFAULTS and the files that may override it, in the order of reading. */
Strings grub_default_files(void);
