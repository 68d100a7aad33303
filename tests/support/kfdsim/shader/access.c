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

static void transfer(struct wave *w, const struct opcode *op, unsigned data, unsigned lane,
                     uint8_t *memory)
{
    size_t bytes = op->bits / 8, piece = bytes < 4 ? bytes : 4;
    for (size_t i = 0; i < bytes / piece; i++) {
        uint32_t *reg = &w->v[data + i][lane];
        if (op->operation == STORE) {
            memcpy(memory + 4 * i, reg, piece);
        } else {
            *reg &= op->operation & LOW_HALF ? 0xffff0000 : 0;
            memcpy(reg, memory + 4 * i, piece);
        }
    }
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
        uint8_t *memory = gpu_access(w->gpu, va, op->bits / 8);
        transfer(w, op, data, lane, memory);
        if (w->corrupt && op->operation == STORE && segment == GLOBAL && lane == 7)
            *memory ^= 1;
    }
}

/* Loads and stores in the work-group's local data share. */
void run_lds(struct wave *w, uint32_t word)
{
    const struct opcode *op =
        decode(w, LDS, w->family == GFX9 ? bit_field(word, 24, 17) : bit_field(word, 25, 18), 2);
    uint32_t second = code_word(w, 1);
    unsigned data = op->operation == STORE ? bit_field(second, 15, 8) : bit_field(second, 31, 24);
    for (uint64_t left = lane_mask(w, EXEC); left; left &= left - 1) {
        unsigned lane = first_lane(left);
        uint32_t address = w->v[bit_field(second, 7, 0)][lane] + bit_field(word, 15, 0);
        if ((uint64_t)address + op->bits / 8 > w->lds_size)
            unsupported(w, "local address");
        transfer(w, op, data, lane, w->lds + address);
    }
}

/* Only the invalidation of caches, of which there are none. */
void run_buffer(struct wave *w, uint32_t word)
{
    decode(w, BUFFER, bit_field(word, w->family == GFX11 ? 25 : 24, 18), 2);
}
