/* The GPUs, as read back from the made-up sysfs. */
#include "driver/driver.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct gpu gpus[MAX_GPUS];
static unsigned count;

/* Reads "key value" from a file, or its lone value if key is NULL. */
static uint64_t read_value(const char *folder, const char *file, const char *key)
{
    char line[256];
    uint64_t value = 0;
    size_t length = key ? strlen(key) : 0;
    snprintf(line, sizeof line, "%s/%s", folder, file);
    FILE *stream = fopen(line, "re");
    if (!stream)
        return 0;
    while (fgets(line, sizeof line, stream))
        if (!key || (!strncmp(line, key, length) && line[length] == ' '))
            value = strtoull(line + length, NULL, 0);
    fclose(stream);
    return value;
}

static unsigned property(const char *node, const char *key)
{
    return (unsigned)read_value(node, "properties", key);
}

static void load_gpus(void)
{
    for (; count < MAX_GPUS; count++) {
        struct gpu *gpu = &gpus[count];
        char node[64], device[64];
        snprintf(node, sizeof node, "/sys/class/kfd/kfd/topology/nodes/%u", count + 1);
        gpu->id = (unsigned)read_value(node, "gpu_id", NULL);
        if (!gpu->id)
            return;
        gpu->index = count;
        gpu->version = property(node, "gfx_target_version");
        gpu->device = property(node, "device_id");
        gpu->render_minor = property(node, "drm_render_minor");
        gpu->compute_units = property(node, "simd_count") / (gpu->version >= 100000 ? 2 : 4);
        gpu->vram_size = read_value(node, "mem_banks/0/properties", "size_in_bytes");
        gpu->large_bar = read_value(node, "mem_banks/0/properties", "heap_type") == 1;
        snprintf(device, sizeof device, "/sys/class/drm/renderD%u/device", gpu->render_minor);
        gpu->revision = (unsigned)read_value(device, "revision", NULL);
    }
}

unsigned gpu_count(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_gpus);
    return count;
}

const struct gpu *gpu_at(unsigned index)
{
    return index < gpu_count() ? &gpus[index] : NULL;
}

const struct gpu *gpu_by_id(unsigned id)
{
    for (unsigned i = 0; i < gpu_count(); i++)
        if (gpus[i].id == id)
            return &gpus[i];
    return NULL;
}
