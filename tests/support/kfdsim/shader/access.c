/* Loads and stores: scalar, global and local. */
#include "shader/wave.h"

#include <string.h>

void run_smem(struct wave *w, uint32_t word)
{
    bool gfx12 = w->family == GFX12;
    const struct opcode *op =
        decode(w, SMEM, gfx12 ? bit_field(word, 18, 13) : bit_field(word, 25, 18), 2);
    uint32_t second = code_word(w, 1);
    uint64_t va = operand(w, 2 * bit_field(word, 5, 0), 64, 0) +
                  (uint64_t)sign_extend(second, gfx12 ? 24 : 21);
    if (w->family != GFX9)
        va += operand(w, bit_field(second, 31, 25), 32, 0);
    else if (!bit_field(word, 17, 17) || bit_field(word, 14, 14))
        unsupported(w, "scalar offset");
    memcpy(&w->s[bit_field(word, 12, 6)], gpu_access(w->gpu, va & ~UINT64_C(3), op->bits / 8),
           op->bits / 8);
}

static bool is_store(const struct opcode *op)
{
    return kind_of(op) == STORE;
}

/* GPUs with error-corrected registers clear the other half when they load one half. */
static bool keeps_other_half(const struct wave *w)
{
    return w->family != GFX9 || w->gpu->version < 90006 || w->gpu->version == 90012;
}

/* Moves one register, or a part of one. */
static void transfer_one(struct wave *w, const struct opcode *op, uint32_t *reg, uint8_t *memory)
{
    size_t bytes = op->bits < 32 ? op->bits / 8 : 4;
    uint8_t *part = (uint8_t *)reg + (op->operation & HIGH_HALF ? 2 : 0);
    if (is_store(op)) {
        memcpy(memory, part, bytes);
        return;
    }
    if (!(op->operation & (LOW_HALF | HIGH_HALF)) || !keeps_other_half(w))
        *reg = 0;
    memcpy(part, memory, bytes);
}

static void transfer(struct wave *w, const struct opcode *op, unsigned data, unsigned lane,
                     uint8_t *memory)
{
    for (unsigned i = 0; 32 * i < op->bits; i++)
        transfer_one(w, op, &w->v[data + i][lane], memory + sizeof(uint32_t) * i);
}

static uint8_t *private_memory(struct wave *w, unsigned lane, uint32_t address, unsigned bytes)
{
    if (address > PRIVATE_BYTES - bytes)
        unsupported(w, "private address");
    return w->private[lane] + address;
}

/* Flat and global loads and stores. */
void run_vmem(struct wave *w, uint32_t word)
{
    enum { FLAT = 0, GLOBAL = 2 };
    uint32_t second = code_word(w, 1);
    const struct opcode *op;
    unsigned segment, address, base, data;
    int64_t offset;
    if (w->family == GFX12) {
        op = decode(w, VMEM, bit_field(word, 21, 14), 3);
        segment = bit_field(word, 25, 24);
        base = bit_field(word, 6, 0);
        data = op->operation != STORE ? bit_field(second, 7, 0) : bit_field(second, 30, 23);
        address = bit_field(code_word(w, 2), 7, 0);
        offset = sign_extend(code_word(w, 2) >> 8, 24);
    } else {
        op = decode(w, VMEM, bit_field(word, 24, 18), 2);
        segment = w->family == GFX11 ? bit_field(word, 17, 16) : bit_field(word, 15, 14);
        base = bit_field(second, 22, 16);
        data = op->operation != STORE ? bit_field(second, 31, 24) : bit_field(second, 15, 8);
        address = bit_field(second, 7, 0);
        offset = sign_extend(word, w->family == GFX10 ? 12 : 13);
    }
    if (segment != FLAT && segment != GLOBAL)
        unsupported(w, "memory segment");
    if (op->operation == NOP)
        return;

    bool based = segment == GLOBAL && base != 0x7f && !is_null_register(w, base);
    uint64_t start = (based ? operand(w, base, 64, 0) : 0) + (uint64_t)offset;
    for (uint64_t left = lane_mask(w, EXEC); left; left &= left - 1) {
        unsigned lane = first_lane(left);
        uint64_t va = start + operand(w, VGPR + address, based ? 32 : 64, lane);
        uint8_t *memory = segment == FLAT && va >> 32 == PRIVATE_APERTURE
                              ? private_memory(w, lane, (uint32_t)va, op->bits / 8)
                              : gpu_access(w->gpu, va, op->bits / 8);
        transfer(w, op, data, lane, memory);
        if (w->corrupt && op->operation == STORE && segment == GLOBAL && lane == 7)
            *memory ^= 1;
    }
}

/* ds_bpermute_b32: each lane reads from the lane that it names. */
static void permute_lanes(struct wave *w, uint32_t offset, uint32_t second)
{
    uint64_t exec = lane_mask(w, EXEC);
    uint32_t before[64];
    memcpy(before, w->v[bit_field(second, 15, 8)], sizeof before);
    for (uint64_t left = exec; left; left &= left - 1) {
        unsigned lane = first_lane(left);
        unsigned from = (w->v[bit_field(second, 7, 0)][lane] + offset) / 4 % w->lanes;
        w->v[bit_field(second, 31, 24)][lane] = exec >> from & 1 ? before[from] : 0;
    }
}

/* Loads and stores in the work-group's local data share. */
void run_lds(struct wave *w, uint32_t word)
{
    const struct opcode *op =
        decode(w, LDS, w->family == GFX9 ? bit_field(word, 24, 17) : bit_field(word, 25, 18), 2);
    uint32_t second = code_word(w, 1), offset[2] = {bit_field(word, 15, 0)};
    unsigned data[2] = {bit_field(second, 15, 8), bit_field(second, 23, 16)}, count = 1;
    if (op->operation == PERMUTE) {
        permute_lanes(w, offset[0], second);
        return;
    }
    if (!is_store(op)) {
        data[0] = bit_field(second, 31, 24);
        data[1] = data[0] + op->bits / 32;
    }
    if (op->operation & TWICE) {
        unsigned scale = op->bits / 8 * (op->operation & STRIDE_64 ? 64 : 1);
        offset[0] = bit_field(word, 7, 0) * scale;
        offset[1] = bit_field(word, 15, 8) * scale;
        count = 2;
    }
    for (uint64_t left = lane_mask(w, EXEC); left; left &= left - 1) {
        unsigned lane = first_lane(left);
        uint32_t base = w->v[bit_field(second, 7, 0)][lane];
        for (unsigned n = 0; n < count; n++) {
            uint32_t address = base + offset[n];
            if ((uint64_t)address + op->bits / 8 > w->lds_size)
                unsupported(w, "local address");
            transfer(w, op, data[n], lane, w->lds + address);
        }
    }
}

/* Raw buffers. Beyond a buffer's size, loads give zero and stores are dropped. */
void run_buffer(struct wave *w, uint32_t word)
{
    bool gfx11 = w->family == GFX11;
    const struct opcode *op = decode(w, BUFFER, bit_field(word, gfx11 ? 25 : 24, 18), 2);
    if (op->operation == NOP)
        return;
    uint32_t second = code_word(w, 1);
    const uint32_t *buffer = &w->s[4 * bit_field(second, 20, 16)];
    unsigned mode = gfx11 ? bit_field(second, 23, 22) : bit_field(word, 13, 12);
    if (!mode && !(buffer[0] | buffer[1] | buffer[2] | buffer[3])) { /* the scratch buffer */
        for (uint64_t left = lane_mask(w, EXEC); left; left &= left - 1)
            transfer(w, op, bit_field(second, 15, 8), first_lane(left),
                     private_memory(w, first_lane(left), bit_field(word, 11, 0), op->bits / 8));
        return;
    }
    if (mode != 1 || buffer[1] >> 16 || (!gfx11 && bit_field(word, 16, 16)))
        unsupported(w, "buffer addressing");
    uint64_t base = (uint64_t)buffer[1] << 32 | buffer[0];
    uint64_t start = bit_field(word, 11, 0) + operand(w, bit_field(second, 31, 24), 32, 0);
    unsigned bytes = op->bits < 32 ? op->bits / 8 : 4;
    for (uint64_t left = lane_mask(w, EXEC); left; left &= left - 1) {
        unsigned lane = first_lane(left);
        uint64_t offset = start + w->v[bit_field(second, 7, 0)][lane];
        for (unsigned i = 0; 32 * i < op->bits; i++, offset += 4) {
            uint8_t nowhere[4] = {0};
            uint8_t *memory =
                offset + bytes <= buffer[2] ? gpu_access(w->gpu, base + offset, bytes) : nowhere;
            transfer_one(w, op, &w->v[bit_field(second, 15, 8) + i][lane], memory);
            if (w->corrupt && is_store(op) && lane == 7)
                memory[bytes - 1] ^= 0x40;
        }
    }
}
