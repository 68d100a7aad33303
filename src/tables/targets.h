/* GPU targets, from rules/gfx.ini. A target ID may carry features: gfx90a:xnack-. */
#pragma once

#include "format/ini.h"

#include <stdint.h>

typedef enum {
    OVERRIDE_NONE,
    OVERRIDE_OWN, /* the GPU's own version, which changes nothing */
    OVERRIDE_SAFE,
    OVERRIDE_RISKY,
    OVERRIDE_BROKEN,
    OVERRIDE_MALFORMED, /* the runtime rejects it, or knows no such target */
    OVERRIDE_UNKNOWN,   /* the GPU is not in our tables */
} OverrideClass;

/* One line of `chip =`: the PCI devices that share a set of firmware files. */
typedef struct {
    const IniSection *target;
    const char *firmware;
} Chip;

/* `device` is four hex digits in lower case. The target is NULL for an unknown one. */
Chip chip_by_device(const char *device);

/* gfx90a for 90010, as KFD reports it. */
const char *target_from_number(int64_t number);
/* 9.0.10 for gfx90a, and back. NULL where the runtime would reject the value. */
const char *target_to_override(const char *gfx);
const char *target_from_override(const char *value);
/* Without its features. */
const char *target_processor(const char *target_id);

OverrideClass override_classify(const char *gfx, const char *value);
const char *override_class_name(OverrideClass kind);
/* The targets whose code this GPU can run under a safe or a risky override, best first. */
Strings target_stand_ins(const char *gfx, OverrideClass kind);

/* Whether HIP loads code of `code_id` on a device of `device_id`: the processor is the same or
 * under a generic target, and no feature that both name differs. SPIR-V fits every device. */
bool target_loads_on(const char *code_id, const char *device_id);
/* The first of the IDs that loads on the device, or NULL. */
const char *target_find(Strings code_ids, const char *device_id);
