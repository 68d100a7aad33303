/* The scalar unit: arithmetic, branches and barriers. */
#include "shader/wave.h"

static uint64_t compute_scalar(struct wave *w, const struct opcode *op, uint64_t a, uint64_t b)
{
    unsigned kind = op->operation;
    uint64_t r = compute(op, a, b, 0, &w->scc);
    if (kind >= AND && kind <= BFE_PACKED)
        w->scc = r << (64 - op->bits) != 0;
    else if ((kind == ADD || kind == SUB) && op->bits == 32) /* signed overflow */
        w->scc = ((kind == ADD ? ~(a ^ b) : a ^ b) & (a ^ r)) >> 31 & 1;
    return r;
}

void run_sop2(struct wave *w, uint32_t word)
{
    const struct opcode *op = decode(w, SOP2, bit_field(word, 29, 23), 1);
    uint64_t a = operand(w, bit_field(word, 7, 0), op->bits, 0);
    uint64_t b = operand(w, bit_field(word, 15, 8), op->bits, 0);
    set_scalar(w, bit_field(word, 22, 16), op->bits, compute_scalar(w, op, a, b));
}

/* s_*_saveexec: combines the mask of active lanes with a value, and gives the old mask. */
static uint64_t save_exec(struct wave *w, const struct opcode *op, uint64_t value)
{
    uint64_t old = operand(w, EXEC, op->bits, 0), exec = compute(op, value, old, 0, &w->scc);
    set_scalar(w, EXEC, op->bits, exec);
    w->scc = exec != 0;
    return old;
}

void run_sop1(struct wave *w, uint32_t word)
{
    const struct opcode *op = decode(w, SOP1, bit_field(word, 15, 8), 1);
    enum operation kind = kind_of(op);
    unsigned dst = bit_field(word, 22, 16);
    if (kind == NOP)
        return;
    if (kind == GET_PC) {
        set_scalar(w, dst, 64, w->pc + 4);
        return;
    }
    uint64_t value = operand(w, bit_field(word, 7, 0), op->bits, 0);
    if (kind == SET_PC)
        w->pc = value - 4; /* the length of this instruction is still to be added */
    else if (kind == MOV_IF)
        set_scalar(w, dst, op->bits, w->scc ? value : operand(w, dst, op->bits, 0));
    else if (kind >= AND && kind <= ORN2)
        set_scalar(w, dst, op->bits, save_exec(w, op, value));
    else
        set_scalar(w, dst, op->bits, compute(op, value, 0, 0, &w->scc));
}

void run_sopc(struct wave *w, uint32_t word)
{
    const struct opcode *op = decode(w, SOPC, bit_field(word, 22, 16), 1);
    compute(op, operand(w, bit_field(word, 7, 0), op->bits, 0),
            operand(w, bit_field(word, 15, 8), op->bits, 0), 0, &w->scc);
}

void run_sopk(struct wave *w, uint32_t word)
{
    const struct opcode *op = decode(w, SOPK, bit_field(word, 27, 23), 1);
    unsigned reg = bit_field(word, 22, 16);
    uint32_t constant =
        op->operation & UNSIGNED_CONSTANT ? word & 0xffff : (uint32_t)sign_extend(word, 16);
    if (op->operation == MOV)
        set_scalar(w, reg, 32, constant);
    else if (op->operation == ADD || op->operation == MUL)
        set_scalar(w, reg, 32, compute_scalar(w, op, operand(w, reg, 32, 0), constant));
    else if (op->operation != NOP)
        compute(op, operand(w, reg, 32, 0), constant, 0, &w->scc);
}

void run_sopp(struct wave *w, uint32_t word)
{
    bool taken = false;
    switch (decode(w, SOPP, bit_field(word, 22, 16), 1)->operation) {
    case END:
        w->ended = true;
        break;
    case BARRIER:
        w->at_barrier = true;
        break;
    case BRANCH:
        taken = true;
        break;
    case IF_SCC0:
        taken = !w->scc;
        break;
    case IF_SCC1:
        taken = w->scc;
        break;
    case IF_VCCZ:
        taken = !lane_mask(w, VCC);
        break;
    case IF_VCCNZ:
        taken = lane_mask(w, VCC);
        break;
    case IF_EXECZ:
        taken = !lane_mask(w, EXEC);
        break;
    case IF_EXECNZ:
        taken = lane_mask(w, EXEC);
        break;
    default:
        break;
    }
    if (taken)
        w->pc += (uint64_t)(4 * sign_extend(word, 16));
}
