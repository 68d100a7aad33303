/* The KFD topology: the nodes that the ROCm runtime sees. */
#pragma once

#include "base/list.h"

#include <stdint.h>

typedef struct {
    int64_t number; /* in sysfs */
    const char *folder;
    const char *properties; /* NULL where they cannot be read */
    const char *problem;    /* why not; NULL too where a device cgroup hides the node on purpose */
} KfdNode;

/* KfdNode, in order. */
List kfd_nodes(void);
/* 0 where the node lacks it. */
uint64_t kfd_property(const KfdNode *node, const char *name);
bool kfd_is_gpu(const KfdNode *node);
/* Bytes in all of its memory banks. */
uint64_t kfd_memory(const KfdNode *node);
