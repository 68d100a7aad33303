/* Turns a described container into `reviewed` and `reviewed_gpu` facts. */
#pragma once

#include "container/container_host.h"

/* Whether anything in it shows that it is meant to use ROCm. */
bool container_uses_gpu(const ContainerSpec *spec);
/* `flags` are those of the engine that would run it. */
Record *probe_reviewed(const Survey *survey, const ContainerSpec *spec,
                       const ContainerFlags *flags);

/* For probe_reviewed: the override and the GPU code, for these `gpu` records. */
void probe_reviewed_code(Facts *facts, const ContainerSpec *spec, Record *reviewed, List gpus);
