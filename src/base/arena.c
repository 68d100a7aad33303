#include "base/arena.h"

#include "base/error.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__) || defined(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
/* A block for each allocation lets the sanitizer see overruns. */
enum { LARGE = 0 };
#else
enum { LARGE = 16 * 1024 };
#endif
enum { BLOCK_SIZE = 128 * 1024, ALIGNMENT = 8 };

struct ArenaBlock {
    struct ArenaBlock *previous;
    _Alignas(max_align_t) char bytes[];
};

static ArenaMark top;

static struct ArenaBlock *new_block(struct ArenaBlock *previous, size_t size)
{
    struct ArenaBlock *block = size < SIZE_MAX / 2 ? calloc(1, sizeof *block + size) : NULL;
    if (!block)
        die("out of memory");
    block->previous = previous;
    return block;
}

void *arena_alloc(size_t size)
{
    if (size + 1 > LARGE || size == SIZE_MAX) {
        top.large = new_block(top.large, size);
        return top.large->bytes;
    }
    size_t start = (top.used + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (!top.block || start + size > BLOCK_SIZE) {
        top.block = new_block(top.block, BLOCK_SIZE);
        start = 0;
    }
    top.used = start + size;
    return memset(top.block->bytes + start, 0, size);
}

void *arena_copy(const void *bytes, size_t size)
{
    void *copy = arena_alloc(size);
    return size ? memcpy(copy, bytes, size) : copy;
}

ArenaMark arena_mark(void)
{
    return top;
}

static void free_blocks(struct ArenaBlock *block, const struct ArenaBlock *kept)
{
    while (block != kept) {
        struct ArenaBlock *previous = block->previous;
        free(block);
        block = previous;
    }
}

void arena_release(ArenaMark mark)
{
    free_blocks(top.block, mark.block);
    free_blocks(top.large, mark.large);
    top = mark;
}
