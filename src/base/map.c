#include "base/map.h"

#include "base/arena.h"

#include <stdint.h>
#include <string.h>

struct MapSlot {
    const char *key;
    const void *value;
};

static struct MapSlot *find_slot(const Map *map, const char *key)
{
    uint64_t hash = 0xcbf29ce484222325; /* FNV-1a */
    for (const char *c = key; *c; c++)
        hash = (hash ^ (unsigned char)*c) * 0x100000001b3;
    for (size_t i = (size_t)(hash ^ hash >> 32);; i++) {
        struct MapSlot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->key || strcmp(slot->key, key) == 0)
            return slot;
    }
}

static void grow(Map *map)
{
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->slots = arena_alloc(map->capacity * sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key)
            *find_slot(map, old.slots[i].key) = old.slots[i];
}

void map_put(Map *map, const char *key, const void *value)
{
    if (4 * map->count >= 3 * map->capacity)
        grow(map);
    struct MapSlot *slot = find_slot(map, key);
    map->count += !slot->key;
    *slot = (struct MapSlot){key, value};
}

void *map_get(const Map *map, const char *key)
{
    return key && map->count ? (void *)find_slot(map, key)->value : NULL;
}
