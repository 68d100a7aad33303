/* A hash table from text to pointers. A zeroed one is empty. Keys are not copied. */
#pragma once

#include <stddef.h>

typedef struct {
    struct MapSlot *slots;
    size_t count, capacity;
} Map;

void map_put(Map *map, const char *key, const void *value);
/* NULL for a key that is NULL or was never put. */
void *map_get(const Map *map, const char *key);
