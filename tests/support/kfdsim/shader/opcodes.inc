/* The instructions the interpreter knows:
 *   {format, operation, width in bits, {opcode on gfx9, gfx10, gfx11, gfx12}}
 * Vector opcodes are given in the VOP3 number space. */
    {SOP1, MOV, 32, {0x000, 0x003, 0x000, 0x000}}, /* s_mov_b32 */
    {SOP1, AND, 32, {NA, 0x03c, 0x020, 0x020}}, /* s_and_saveexec_b32 */
    {SOP1, OR, 32, {NA, 0x03d, 0x022, 0x022}}, /* s_or_saveexec_b32 */
    {SOP1, ANDN2, 32, {NA, 0x03f, 0x030, 0x030}}, /* s_andn2_saveexec_b32 */
    {SOP1, MOV, 64, {0x001, 0x004, 0x001, 0x001}}, /* s_mov_b64 */
    {SOP1, AND, 64, {0x020, 0x024, 0x021, 0x021}}, /* s_and_saveexec_b64 */
    {SOP1, OR, 64, {0x021, 0x025, 0x023, 0x023}}, /* s_or_saveexec_b64 */
    {SOP1, ANDN2, 64, {0x023, 0x027, 0x031, 0x031}}, /* s_andn2_saveexec_b64 */
    {SOP1, NOP, 0, {NA, NA, NA, 0x04e}}, /* s_barrier_signal */
    {SOP1, MOV_IF, 32, {0x002, 0x005, 0x002, 0x002}}, /* s_cmov_b32 */
    {SOP1, GET_PC, 64, {0x01c, 0x01f, 0x047, 0x047}}, /* s_getpc_b64 */
    {SOP1, SET_PC, 64, {0x01d, 0x020, 0x048, 0x048}}, /* s_setpc_b64 */
    {SOP1, FROM_U32, 32, {NA, NA, NA, 0x065}}, /* s_cvt_f32_u32 */
    {SOP1, TO_U32, 32, {NA, NA, NA, 0x067}}, /* s_cvt_u32_f32 */
    {SOP1, COUNT_ONES, 32, {0x00c, 0x00f, 0x018, 0x018}}, /* s_bcnt1_i32_b32 */
    {SOP1, FIRST_ONE, 32, {0x010, 0x013, 0x008, 0x008}}, /* s_ff1_i32_b32 */
    {SOP1, ABS, 32, {0x030, 0x034, 0x015, 0x015}}, /* s_abs_i32 */
    {SOP1, NOT, 32, {0x004, 0x007, 0x01e, 0x01e}}, /* s_not_b32 */
    {SOP2, ADD_CO, 32, {0x000, 0x000, 0x000, 0x000}}, /* s_add_u32 */
    {SOP2, SUB_CO, 32, {0x001, 0x001, 0x001, 0x001}}, /* s_sub_u32 */
    {SOP2, ADDC, 32, {0x004, 0x004, 0x004, 0x004}}, /* s_addc_u32 */
    {SOP2, SUBB, 32, {0x005, 0x005, 0x005, 0x005}}, /* s_subb_u32 */
    {SOP2, ADD, 32, {0x002, 0x002, 0x002, 0x002}}, /* s_add_i32 */
    {SOP2, SUB, 32, {0x003, 0x003, 0x003, 0x003}}, /* s_sub_i32 */
    {SOP2, MUL, 32, {0x024, 0x026, 0x02c, 0x02c}}, /* s_mul_i32 */
    {SOP2, MUL_HI, 32, {0x02c, 0x035, 0x02d, 0x02d}}, /* s_mul_hi_u32 */
    {SOP2, MIN, 32, {0x007, 0x007, 0x013, 0x013}}, /* s_min_u32 */
    {SOP2, ASHR, 32, {0x020, 0x022, 0x00c, 0x00c}}, /* s_ashr_i32 */
    {SOP2, AND, 32, {0x00c, 0x00e, 0x016, 0x016}}, /* s_and_b32 */
    {SOP2, OR, 32, {0x00e, 0x010, 0x018, 0x018}}, /* s_or_b32 */
    {SOP2, XOR, 32, {0x010, 0x012, 0x01a, 0x01a}}, /* s_xor_b32 */
    {SOP2, ANDN2, 32, {0x012, 0x014, 0x022, 0x022}}, /* s_andn2_b32 */
    {SOP2, ORN2, 32, {0x014, 0x016, 0x024, 0x024}}, /* s_orn2_b32 */
    {SOP2, SHL, 32, {0x01c, 0x01e, 0x008, 0x008}}, /* s_lshl_b32 */
    {SOP2, SHR, 32, {0x01e, 0x020, 0x00a, 0x00a}}, /* s_lshr_b32 */
    {SOP2, SELECT, 32, {0x00a, 0x00a, 0x030, 0x030}}, /* s_cselect_b32 */
    {SOP2, AND, 64, {0x00d, 0x00f, 0x017, 0x017}}, /* s_and_b64 */
    {SOP2, OR, 64, {0x00f, 0x011, 0x019, 0x019}}, /* s_or_b64 */
    {SOP2, XOR, 64, {0x011, 0x013, 0x01b, 0x01b}}, /* s_xor_b64 */
    {SOP2, ANDN2, 64, {0x013, 0x015, 0x023, 0x023}}, /* s_andn2_b64 */
    {SOP2, ORN2, 64, {0x015, 0x017, 0x025, 0x025}}, /* s_orn2_b64 */
    {SOP2, SHL, 64, {0x01d, 0x01f, 0x009, 0x009}}, /* s_lshl_b64 */
    {SOP2, SHR, 64, {0x01f, 0x021, 0x00b, 0x00b}}, /* s_lshr_b64 */
    {SOP2, SELECT, 64, {0x00b, 0x00b, 0x031, 0x031}}, /* s_cselect_b64 */
    {SOP2, ADD, 64, {NA, NA, NA, 0x053}}, /* s_add_nc_u64 */
    {SOP2, SUB, 64, {NA, NA, NA, 0x054}}, /* s_sub_nc_u64 */
    {SOP2, MUL, 64, {NA, NA, NA, 0x055}}, /* s_mul_u64 */
    {SOP2, FMUL, 32, {NA, NA, NA, 0x044}}, /* s_mul_f32 */
    {SOP2, BFE_PACKED, 32, {0x025, 0x027, 0x026, 0x026}}, /* s_bfe_u32 */
    {SOP2, MUL_HI_SIGNED, 32, {0x02d, 0x036, 0x02e, 0x02e}}, /* s_mul_hi_i32 */
    {SOPC, EQ, 32, {0x006, 0x006, 0x006, 0x006}}, /* s_cmp_eq_u32 */
    {SOPC, EQ | SIGNED, 32, {0x000, 0x000, 0x000, 0x000}}, /* s_cmp_eq_i32 */
    {SOPC, NE, 32, {0x007, 0x007, 0x007, 0x007}}, /* s_cmp_ne_u32 */
    {SOPC, NE | SIGNED, 32, {0x001, 0x001, 0x001, 0x001}}, /* s_cmp_ne_i32 */
    {SOPC, LT, 32, {0x00a, 0x00a, 0x00a, 0x00a}}, /* s_cmp_lt_u32 */
    {SOPC, LT | SIGNED, 32, {0x004, 0x004, 0x004, 0x004}}, /* s_cmp_lt_i32 */
    {SOPC, LE, 32, {0x00b, 0x00b, 0x00b, 0x00b}}, /* s_cmp_le_u32 */
    {SOPC, LE | SIGNED, 32, {0x005, 0x005, 0x005, 0x005}}, /* s_cmp_le_i32 */
    {SOPC, GT, 32, {0x008, 0x008, 0x008, 0x008}}, /* s_cmp_gt_u32 */
    {SOPC, GT | SIGNED, 32, {0x002, 0x002, 0x002, 0x002}}, /* s_cmp_gt_i32 */
    {SOPC, GE, 32, {0x009, 0x009, 0x009, 0x009}}, /* s_cmp_ge_u32 */
    {SOPC, GE | SIGNED, 32, {0x003, 0x003, 0x003, 0x003}}, /* s_cmp_ge_i32 */
    {SOPC, EQ, 64, {0x012, 0x012, 0x010, 0x010}}, /* s_cmp_eq_u64 */
    {SOPC, NE, 64, {0x013, 0x013, 0x011, 0x011}}, /* s_cmp_lg_u64 */
    {SOPC, EQ | FLOAT, 32, {NA, NA, NA, 0x042}}, /* s_cmp_eq_f32 */
    {SOPC, NE | FLOAT, 32, {NA, NA, NA, 0x04d}}, /* s_cmp_neq_f32 */
    {SOPC, EQ | FLOAT | HALF, 32, {NA, NA, NA, 0x052}}, /* s_cmp_eq_f16 */
    {SOPC, NE | FLOAT | HALF, 32, {NA, NA, NA, 0x05d}}, /* s_cmp_neq_f16 */
    {SOPC, BIT_CLEAR, 32, {0x00c, 0x00c, 0x00c, 0x00c}}, /* s_bitcmp0_b32 */
    {SOPC, BIT_SET, 32, {0x00d, 0x00d, 0x00d, 0x00d}}, /* s_bitcmp1_b32 */
    {SOPK, MOV, 32, {0x000, 0x000, 0x000, 0x000}}, /* s_movk_i32 */
    {SOPK, ADD, 32, {0x00e, 0x00f, 0x00f, 0x00f}}, /* s_addk_i32 */
    {SOPK, EQ, 32, {0x002, 0x003, 0x003, NA}}, /* s_cmpk_eq_i32 */
    {SOPK, NE, 32, {0x003, 0x004, 0x004, NA}}, /* s_cmpk_lg_i32 */
    {SOPK, NOP, 0, {NA, 0x017, 0x018, NA}}, /* s_waitcnt_vscnt */
    {SOPK, EQ | UNSIGNED_CONSTANT, 32, {0x008, 0x009, 0x009, NA}}, /* s_cmpk_eq_u32 */
    {SOPK, GT | UNSIGNED_CONSTANT, 32, {0x00a, 0x00b, 0x00b, NA}}, /* s_cmpk_gt_u32 */
    {SOPK, NOP, 0, {NA, 0x01a, 0x01b, NA}}, /* s_waitcnt_lgkmcnt */
    {SOPK, MUL, 32, {0x00f, 0x010, 0x010, 0x010}}, /* s_mulk_i32 */
    {SOPK, NOP, 0, {NA, 0x013, 0x012, NA}}, /* s_setreg_b32 */
    {SOPP, NOP, 0, {0x000, 0x000, 0x000, 0x000}}, /* s_nop */
    {SOPP, NOP, 0, {0x00c, 0x00c, 0x009, 0x009}}, /* s_waitcnt */
    {SOPP, NOP, 0, {NA, 0x021, 0x005, 0x005}}, /* s_clause */
    {SOPP, NOP, 0, {NA, NA, 0x007, 0x007}}, /* s_delay_alu */
    {SOPP, NOP, 0, {0x010, 0x010, 0x036, 0x036}}, /* s_sendmsg */
    {SOPP, NOP, 0, {NA, 0x020, NA, NA}}, /* s_inst_prefetch */
    {SOPP, NOP, 0, {NA, NA, 0x004, NA}}, /* s_set_inst_prefetch_distance */
    {SOPP, NOP, 0, {NA, 0x023, 0x008, NA}}, /* s_waitcnt_depctr */
    {SOPP, NOP, 0, {NA, NA, NA, 0x008}}, /* s_wait_alu */
    {SOPP, NOP, 0, {NA, NA, NA, 0x047}}, /* s_wait_kmcnt */
    {SOPP, NOP, 0, {NA, NA, NA, 0x040}}, /* s_wait_loadcnt */
    {SOPP, NOP, 0, {NA, NA, NA, 0x041}}, /* s_wait_storecnt */
    {SOPP, NOP, 0, {NA, NA, NA, 0x048}}, /* s_wait_loadcnt_dscnt */
    {SOPP, NOP, 0, {NA, NA, NA, 0x046}}, /* s_wait_dscnt */
    {SOPP, NOP, 0, {NA, NA, NA, 0x049}}, /* s_wait_storecnt_dscnt */
    {SOPP, BARRIER, 0, {0x00a, 0x00a, 0x03d, 0x014}}, /* s_barrier, s_barrier_wait */
    {SOPP, END, 0, {0x001, 0x001, 0x030, 0x030}}, /* s_endpgm */
    {SOPP, BRANCH, 0, {0x002, 0x002, 0x020, 0x020}}, /* s_branch */
    {SOPP, IF_SCC0, 0, {0x004, 0x004, 0x021, 0x021}}, /* s_cbranch_scc0 */
    {SOPP, IF_SCC1, 0, {0x005, 0x005, 0x022, 0x022}}, /* s_cbranch_scc1 */
    {SOPP, IF_VCCZ, 0, {0x006, 0x006, 0x023, 0x023}}, /* s_cbranch_vccz */
    {SOPP, IF_VCCNZ, 0, {0x007, 0x007, 0x024, 0x024}}, /* s_cbranch_vccnz */
    {SOPP, IF_EXECZ, 0, {0x008, 0x008, 0x025, 0x025}}, /* s_cbranch_execz */
    {SOPP, IF_EXECNZ, 0, {0x009, 0x009, 0x026, 0x026}}, /* s_cbranch_execnz */
    {SOPP, NOP, 0, {0x00f, 0x00f, 0x035, 0x035}}, /* s_setprio */
    {SOPP, NOP, 0, {0x00e, 0x00e, 0x003, 0x003}}, /* s_sleep */
    {SMEM, LOAD, 32, {0x000, 0x000, 0x000, 0x000}}, /* s_load_dword */
    {SMEM, LOAD, 64, {0x001, 0x001, 0x001, 0x001}}, /* s_load_dwordx2 */
    {SMEM, LOAD, 96, {NA, NA, NA, 0x005}}, /* s_load_dwordx3 */
    {SMEM, LOAD, 128, {0x002, 0x002, 0x002, 0x002}}, /* s_load_dwordx4 */
    {SMEM, LOAD, 256, {0x003, 0x003, 0x003, 0x003}}, /* s_load_dwordx8 */
    {SMEM, LOAD, 512, {0x004, 0x004, 0x004, 0x004}}, /* s_load_dwordx16 */
    {VALU, MOV, 32, {0x141, 0x181, 0x181, 0x181}}, /* v_mov_b32 */
    {VALU, SELECT, 32, {0x100, 0x101, 0x101, 0x101}}, /* v_cndmask_b32 */
    {VALU, FIRST_LANE, 32, {0x142, 0x182, 0x182, 0x182}}, /* v_readfirstlane_b32 */
    {VALU, ADD, 32, {0x134, 0x125, 0x125, 0x125}}, /* v_add_nc_u32 */
    {VALU, SUB, 32, {0x135, 0x126, 0x126, 0x126}}, /* v_sub_nc_u32 */
    {VALU, SUB | REVERSED, 32, {0x136, 0x127, 0x127, 0x127}}, /* v_subrev_nc_u32 */
    {VALU, ADD_CO, 32, {0x119, 0x30f, 0x300, 0x300}}, /* v_add_co_u32 */
    {VALU, SUB_CO, 32, {0x11a, 0x310, 0x301, 0x301}}, /* v_sub_co_u32 */
    {VALU, ADDC, 32, {0x11c, 0x128, 0x120, 0x120}}, /* v_add_co_ci_u32 */
    {VALU, SUBB, 32, {0x11d, 0x129, 0x121, 0x121}}, /* v_sub_co_ci_u32 */
    {VALU, AND, 32, {0x113, 0x11b, 0x11b, 0x11b}}, /* v_and_b32 */
    {VALU, OR, 32, {0x114, 0x11c, 0x11c, 0x11c}}, /* v_or_b32 */
    {VALU, XOR, 32, {0x115, 0x11d, 0x11d, 0x11d}}, /* v_xor_b32 */
    {VALU, MIN, 32, {0x10e, 0x113, 0x113, 0x113}}, /* v_min_u32 */
    {VALU, SHL | REVERSED, 32, {0x112, 0x11a, 0x118, 0x118}}, /* v_lshlrev_b32 */
    {VALU, SHR | REVERSED, 32, {0x110, 0x116, 0x119, 0x119}}, /* v_lshrrev_b32 */
    {VALU, ASHR | REVERSED, 32, {0x111, 0x118, 0x11a, 0x11a}}, /* v_ashrrev_i32 */
    {VALU, MUL, 32, {0x285, 0x169, 0x32c, 0x32c}}, /* v_mul_lo_u32 */
    {VALU, MUL_HI, 32, {0x286, 0x16a, 0x32d, 0x32d}}, /* v_mul_hi_u32 */
    {VALU, SHL_ADD, 32, {0x1fd, 0x346, 0x246, 0x246}}, /* v_lshl_add_u32 */
    {VALU, SHL_OR, 32, {0x200, 0x36f, 0x256, 0x256}}, /* v_lshl_or_b32 */
    {VALU, ADD_SHL, 32, {0x1fe, 0x347, 0x247, 0x247}}, /* v_add_lshl_u32 */
    {VALU, ADD3, 32, {0x1ff, 0x36d, 0x255, 0x255}}, /* v_add3_u32 */
    {VALU, XOR_ADD, 32, {0x1f3, 0x345, 0x245, 0x245}}, /* v_xad_u32 */
    {VALU, BFE, 32, {0x1c8, 0x148, 0x210, 0x210}}, /* v_bfe_u32 */
    {VALU, MAD_I24, 32, {0x1c2, 0x142, 0x20a, 0x20a}}, /* v_mad_i32_i24 */
    {VALU, MAD_U24, 32, {0x1c3, 0x143, 0x20b, 0x20b}}, /* v_mad_u32_u24 */
    {VALU, FMA, 32, {0x1cb, 0x14b, 0x213, 0x213}}, /* v_fma_f32 */
    {VALU, FMA | ACCUMULATES, 32, {0x13b, 0x12b, 0x12b, 0x12b}}, /* v_fmac_f32 */
    {VALU, MOV, 64, {0x178, NA, NA, NA}}, /* v_mov_b64 */
    {VALU, SHL | REVERSED, 64, {0x28f, 0x2ff, 0x33c, 0x11f}}, /* v_lshlrev_b64 */
    {VALU, SHR | REVERSED, 64, {0x290, 0x300, 0x33d, 0x33d}}, /* v_lshrrev_b64 */
    {VALU, SHL_ADD, 64, {0x208, NA, NA, NA}}, /* v_lshl_add_u64 */
    {VALU, MAD64, 64, {0x1e8, 0x176, 0x2fe, 0x2fe}}, /* v_mad_u64_u32 */
    {VALU, EQ, 32, {0x0ca, 0x0c2, 0x04a, 0x04a}}, /* v_cmp_eq_u32 */
    {VALU, NE, 32, {0x0cd, 0x0c5, 0x04d, 0x04d}}, /* v_cmp_ne_u32 */
    {VALU, LT, 32, {0x0c9, 0x0c1, 0x049, 0x049}}, /* v_cmp_lt_u32 */
    {VALU, LE, 32, {0x0cb, 0x0c3, 0x04b, 0x04b}}, /* v_cmp_le_u32 */
    {VALU, GT, 32, {0x0cc, 0x0c4, 0x04c, 0x04c}}, /* v_cmp_gt_u32 */
    {VALU, GE, 32, {0x0ce, 0x0c6, 0x04e, 0x04e}}, /* v_cmp_ge_u32 */
    {VALU, EQ | SIGNED, 32, {0x0c2, 0x082, 0x042, 0x042}}, /* v_cmp_eq_i32 */
    {VALU, NE | SIGNED, 32, {0x0c5, 0x085, 0x045, 0x045}}, /* v_cmp_ne_i32 */
    {VALU, LT | SIGNED, 32, {0x0c1, 0x081, 0x041, 0x041}}, /* v_cmp_lt_i32 */
    {VALU, LE | SIGNED, 32, {0x0c3, 0x083, 0x043, 0x043}}, /* v_cmp_le_i32 */
    {VALU, GT | SIGNED, 32, {0x0c4, 0x084, 0x044, 0x044}}, /* v_cmp_gt_i32 */
    {VALU, GE | SIGNED, 32, {0x0c6, 0x086, 0x046, 0x046}}, /* v_cmp_ge_i32 */
    {VALU, EQ, 64, {0x0ea, 0x0e2, 0x05a, 0x05a}}, /* v_cmp_eq_u64 */
    {VALU, NE, 64, {0x0ed, 0x0e5, 0x05d, 0x05d}}, /* v_cmp_ne_u64 */
    {VALU, LT, 64, {0x0e9, 0x0e1, 0x059, 0x059}}, /* v_cmp_lt_u64 */
    {VALU, LE, 64, {0x0eb, 0x0e3, 0x05b, 0x05b}}, /* v_cmp_le_u64 */
    {VALU, GT, 64, {0x0ec, 0x0e4, 0x05c, 0x05c}}, /* v_cmp_gt_u64 */
    {VALU, GE, 64, {0x0ee, 0x0e6, 0x05e, 0x05e}}, /* v_cmp_ge_u64 */
    {VALU, EQ | TO_EXEC, 32, {0x0da, 0x0d2, 0x0ca, 0x0ca}}, /* v_cmpx_eq_u32 */
    {VALU, NE | TO_EXEC, 32, {0x0dd, 0x0d5, 0x0cd, 0x0cd}}, /* v_cmpx_ne_u32 */
    {VALU, LT | TO_EXEC, 32, {0x0d9, 0x0d1, 0x0c9, 0x0c9}}, /* v_cmpx_lt_u32 */
    {VALU, LE | TO_EXEC, 32, {0x0db, 0x0d3, 0x0cb, 0x0cb}}, /* v_cmpx_le_u32 */
    {VALU, GT | TO_EXEC, 32, {0x0dc, 0x0d4, 0x0cc, 0x0cc}}, /* v_cmpx_gt_u32 */
    {VALU, GE | TO_EXEC, 32, {0x0de, 0x0d6, 0x0ce, 0x0ce}}, /* v_cmpx_ge_u32 */
    {VALU, EQ | SIGNED | TO_EXEC, 32, {0x0d2, 0x092, 0x0c2, 0x0c2}}, /* v_cmpx_eq_i32 */
    {VALU, NE | SIGNED | TO_EXEC, 32, {0x0d5, 0x095, 0x0c5, 0x0c5}}, /* v_cmpx_ne_i32 */
    {VALU, LT | SIGNED | TO_EXEC, 32, {0x0d1, 0x091, 0x0c1, 0x0c1}}, /* v_cmpx_lt_i32 */
    {VALU, LE | SIGNED | TO_EXEC, 32, {0x0d3, 0x093, 0x0c3, 0x0c3}}, /* v_cmpx_le_i32 */
    {VALU, GT | SIGNED | TO_EXEC, 32, {0x0d4, 0x094, 0x0c4, 0x0c4}}, /* v_cmpx_gt_i32 */
    {VALU, GE | SIGNED | TO_EXEC, 32, {0x0d6, 0x096, 0x0c6, 0x0c6}}, /* v_cmpx_ge_i32 */
    {VALU, EQ | TO_EXEC, 64, {0x0fa, 0x0f2, 0x0da, 0x0da}}, /* v_cmpx_eq_u64 */
    {VALU, NE | TO_EXEC, 64, {0x0fd, 0x0f5, 0x0dd, 0x0dd}}, /* v_cmpx_ne_u64 */
    {VALU, LT | TO_EXEC, 64, {0x0f9, 0x0f1, 0x0d9, 0x0d9}}, /* v_cmpx_lt_u64 */
    {VALU, LE | TO_EXEC, 64, {0x0fb, 0x0f3, 0x0db, 0x0db}}, /* v_cmpx_le_u64 */
    {VALU, GT | TO_EXEC, 64, {0x0fc, 0x0f4, 0x0dc, 0x0dc}}, /* v_cmpx_gt_u64 */
    {VALU, GE | TO_EXEC, 64, {0x0fe, 0x0f6, 0x0de, 0x0de}}, /* v_cmpx_ge_u64 */
    {VALU, MUL_U24, 32, {0x108, 0x10b, 0x10b, 0x10b}}, /* v_mul_u32_u24 */
    {VALU, MUL_I24, 32, {0x106, 0x109, 0x109, 0x109}}, /* v_mul_i32_i24 */
    {VALU, MIN | SIGNED, 32, {0x10c, 0x111, 0x111, 0x111}}, /* v_min_i32 */
    {VALU, MIN3, 32, {0x1d2, 0x153, 0x21b, 0x21b}}, /* v_min3_u32 */
    {VALU, AND_OR, 32, {0x201, 0x371, 0x257, 0x257}}, /* v_and_or_b32 */
    {VALU, PERMUTE, 32, {0x1ed, 0x344, 0x244, 0x244}}, /* v_perm_b32 */
    {VALU, PACK, 32, {0x2a0, 0x311, 0x311, 0x311}}, /* v_pack_b32_f16 */
    {VALU, FMUL, 32, {0x105, 0x108, 0x108, 0x108}}, /* v_mul_f32 */
    {VALU, FMUL | HALF, 32, {0x122, 0x135, 0x135, 0x135}}, /* v_mul_f16 */
    {VALU, FMA | HALF | ACCUMULATES, 32, {NA, 0x136, 0x136, 0x136}}, /* v_fmac_f16 */
    {VALU, FMA | ACCUMULATES, 32, {0x116, NA, NA, NA}}, /* v_mac_f32 */
    {VALU, DOT2 | ACCUMULATES, 32, {0x137, 0x102, 0x102, NA}}, /* v_dot2c_f32_f16 */
    {VALU, RECIPROCAL, 32, {0x163, 0x1ab, 0x1ab, 0x1ab}}, /* v_rcp_iflag_f32 */
    {VALU, TO_HALF | HALF, 32, {0x14a, 0x18a, 0x18a, 0x18a}}, /* v_cvt_f16_f32 */
    {VALU, EQ | FLOAT, 32, {0x042, 0x002, 0x012, 0x012}}, /* v_cmp_eq_f32 */
    {VALU, FADD, 32, {0x101, 0x103, 0x103, 0x103}}, /* v_add_f32 */
    {VALU, FROM_U32, 32, {0x146, 0x186, 0x186, 0x186}}, /* v_cvt_f32_u32 */
    {VALU, TO_U32, 32, {0x147, 0x187, 0x187, 0x187}}, /* v_cvt_u32_f32 */
    {VALU, NE | FLOAT, 32, {0x04d, 0x00d, 0x01d, 0x01d}}, /* v_cmp_neq_f32 */
    {VALU, EQ | FLOAT | HALF, 32, {0x022, 0x0ca, 0x002, 0x002}}, /* v_cmp_eq_f16 */
    {VALU, NE | FLOAT | HALF, 32, {0x02d, 0x0ed, 0x00d, 0x00d}}, /* v_cmp_neq_f16 */
    {VALU, ALIGN_BIT, 32, {0x1ce, 0x14e, 0x216, 0x216}}, /* v_alignbit_b32 */
    {VALU, BFI, 32, {0x1ca, 0x14a, 0x212, 0x212}}, /* v_bfi_b32 */
    {VALU, XOR3, 32, {NA, 0x178, 0x240, 0x240}}, /* v_xor3_b32 */
    {VALU, NOT, 32, {0x16b, 0x1b7, 0x1b7, 0x1b7}}, /* v_not_b32 */
    {VALU, MAX | SIGNED, 32, {0x10d, 0x112, 0x112, 0x112}}, /* v_max_i32 */
    {VALU, LEADING_ZEROS, 32, {0x16d, 0x1b9, 0x1b9, 0x1b9}}, /* v_ffbh_u32 */
    {VALU, LANES_BELOW, 32, {0x28c, 0x365, 0x31f, 0x31f}}, /* v_mbcnt_lo_u32_b32 */
    {VALU, SUBB | REVERSED, 32, {NA, 0x12a, 0x122, 0x122}}, /* v_subrev_co_ci_u32 */
    {VALU, MAD64 | SIGNED_FACTORS, 64, {NA, 0x177, 0x2ff, 0x2ff}}, /* v_mad_i64_i32 */
    {VALU, DOT4 | ACCUMULATES, 32, {0x139, 0x10d, NA, NA}}, /* v_dot4c_i32_i8 */
    {VALU, FSUB, 32, {0x102, 0x104, 0x104, 0x104}}, /* v_sub_f32 */
    {VALU, FSUB | REVERSED, 32, {0x103, 0x105, 0x105, 0x105}}, /* v_subrev_f32 */
    {VALU, FMA | LITERAL_ADDEND, 32, {NA, 0x12d, 0x12d, 0x12d}}, /* v_fmaak_f32 */
    {VALU, FMA | LITERAL_FACTOR, 32, {NA, 0x12c, 0x12c, 0x12c}}, /* v_fmamk_f32 */
    {VALU, FMIN, 32, {0x10a, 0x10f, 0x10f, 0x115}}, /* v_min_f32 */
    {VALU, FMAX, 32, {0x10b, 0x110, 0x110, 0x116}}, /* v_max_f32 */
    {VALU, FMAX3, 32, {0x1d3, 0x154, 0x21c, 0x22a}}, /* v_max3_f32 */
    {VALU, DIV_SCALE, 32, {NA, 0x16d, 0x2fc, 0x2fc}}, /* v_div_scale_f32 */
    {VALU, FMA, 32, {0x1e2, 0x16f, 0x237, 0x237}}, /* v_div_fmas_f32 */
    {VALU, DIV_FIXUP, 32, {0x1de, 0x15f, 0x227, 0x227}}, /* v_div_fixup_f32 */
    {VALU, RECIPROCAL, 32, {0x162, 0x1aa, 0x1aa, 0x1aa}}, /* v_rcp_f32 */
    {VALU, RSQ, 32, {0x164, 0x1ae, 0x1ae, 0x1ae}}, /* v_rsq_f32 */
    {VALU, EXP2, 32, {0x160, 0x1a5, 0x1a5, 0x1a5}}, /* v_exp_f32 */
    {VALU, LOG2, 32, {0x161, 0x1a7, 0x1a7, 0x1a7}}, /* v_log_f32 */
    {VALU, LDEXP, 32, {0x288, 0x362, 0x31c, 0x31c}}, /* v_ldexp_f32 */
    {VALU, ROUND, 32, {0x15e, 0x1a3, 0x1a3, 0x1a3}}, /* v_rndne_f32 */
    {VALU, TRUNCATE, 32, {0x15c, 0x1a1, 0x1a1, 0x1a1}}, /* v_trunc_f32 */
    {VALU, MANTISSA, 32, {0x174, 0x1c0, 0x1c0, 0x1c0}}, /* v_frexp_mant_f32 */
    {VALU, EXPONENT_64, 32, {NA, 0x1bc, 0x1bc, 0x1bc}}, /* v_frexp_exp_i32_f64 */
    {VALU, TO_DOUBLE, 64, {0x150, 0x190, 0x190, 0x190}}, /* v_cvt_f64_f32 */
    {VALU, FROM_HALF, 32, {0x14b, 0x18b, 0x18b, 0x18b}}, /* v_cvt_f32_f16 */
    {VALU, FROM_I32, 32, {0x145, 0x185, 0x185, 0x185}}, /* v_cvt_f32_i32 */
    {VALU, TO_I32, 32, {0x148, 0x188, 0x188, 0x188}}, /* v_cvt_i32_f32 */
    {VALU, CLASS | FLOAT, 32, {NA, 0x088, 0x07e, 0x07e}}, /* v_cmp_class_f32 */
    {VALU, GT | SIGNED | TO_EXEC, 64, {0x0f4, 0x0b4, 0x0d4, 0x0d4}}, /* v_cmpx_gt_i64 */
    {VALU, GE | SIGNED, 64, {NA, 0x0a6, 0x056, 0x056}}, /* v_cmp_ge_i64 */
    {VALU, GT | SIGNED, 64, {NA, 0x0a4, 0x054, 0x054}}, /* v_cmp_gt_i64 */
    {VALU, LE | SIGNED, 64, {NA, 0x0a3, 0x053, 0x053}}, /* v_cmp_le_i64 */
    {VALU, GE | FLOAT, 32, {NA, 0x006, 0x016, 0x016}}, /* v_cmp_ge_f32 */
    {VALU, GT | FLOAT, 32, {NA, 0x004, 0x014, 0x014}}, /* v_cmp_gt_f32 */
    {VALU, LE | FLOAT, 32, {NA, 0x003, 0x013, 0x013}}, /* v_cmp_le_f32 */
    {VALU, LT | FLOAT, 32, {NA, 0x001, 0x011, 0x011}}, /* v_cmp_lt_f32 */
    {VALU, NOT_GT | FLOAT, 32, {NA, 0x00b, 0x01b, 0x01b}}, /* v_cmp_ngt_f32 */
    {VALU, NOT_LT | FLOAT, 32, {NA, 0x00e, 0x01e, 0x01e}}, /* v_cmp_nlt_f32 */
    {VALU, ORDERED | FLOAT, 32, {NA, 0x007, 0x017, 0x017}}, /* v_cmp_o_f32 */
    {VOP3P, FMA, 32, {0x00e, 0x00e, 0x00e, 0x00e}}, /* v_pk_fma_f16 */
    {VOP3P, FMA, 64, {0x030, NA, NA, NA}}, /* v_pk_fma_f32 */
    {VOP3P, MOV, 64, {0x033, NA, NA, NA}}, /* v_pk_mov_b32 */
    {VOP3P, FADD | HALF, 32, {0x00f, 0x00f, 0x00f, 0x00f}}, /* v_pk_add_f16 */
    {VOP3P, FMUL | HALF, 32, {0x010, 0x010, 0x010, 0x010}}, /* v_pk_mul_f16 */
    {VOP3P, FMA_MIX, 32, {0x020, 0x020, 0x020, 0x020}}, /* v_fma_mix_f32 */
    {VOP3P, FROM_ACCUMULATOR, 32, {0x058, NA, NA, NA}}, /* v_accvgpr_read_b32 */
    {VOP3P, TO_ACCUMULATOR, 32, {0x059, NA, NA, NA}}, /* v_accvgpr_write_b32 */
    {VOP3P, MFMA, 32, {0x045, NA, NA, NA}}, /* v_mfma_f32_16x16x4f32 */
    {VOP3P, MFMA, 16, {0x04d, NA, NA, NA}}, /* v_mfma_f32_16x16x16f16 */
    {VOP3P, WMMA, 32, {NA, NA, 0x040, NA}}, /* v_wmma_f32_16x16x16_f16 */
    {VOP3P, WMMA, 16, {NA, NA, 0x042, NA}}, /* v_wmma_f16_16x16x16_f16 */
    {VOP3P, DOT2, 32, {0x023, 0x013, 0x013, 0x013}}, /* v_dot2_f32_f16 */
    {VOP3P, FMA_MIX | LOW_HALF, 32, {0x021, 0x021, 0x021, 0x021}}, /* v_fma_mixlo_f16 */
    {VOP3P, FMA_MIX | HIGH_HALF, 32, {0x022, 0x022, 0x022, 0x022}}, /* v_fma_mixhi_f16 */
    {VMEM, LOAD, 8, {0x010, 0x008, 0x010, 0x010}}, /* global_load_ubyte */
    {VMEM, LOAD, 16, {0x012, 0x00a, 0x012, 0x012}}, /* global_load_ushort */
    {VMEM, LOAD | LOW_HALF, 8, {0x020, 0x020, 0x01e, 0x01e}}, /* global_load_ubyte_d16 */
    {VMEM, STORE, 8, {0x018, 0x018, 0x018, 0x018}}, /* global_store_byte */
    {VMEM, STORE, 16, {0x01a, 0x01a, 0x019, 0x019}}, /* global_store_short */
    {VMEM, LOAD, 32, {0x014, 0x00c, 0x014, 0x014}}, /* global_load_dword */
    {VMEM, LOAD, 64, {0x015, 0x00d, 0x015, 0x015}}, /* global_load_dwordx2 */
    {VMEM, LOAD, 96, {0x016, 0x00f, 0x016, 0x016}}, /* global_load_dwordx3 */
    {VMEM, LOAD, 128, {0x017, 0x00e, 0x017, 0x017}}, /* global_load_dwordx4 */
    {VMEM, STORE, 32, {0x01c, 0x01c, 0x01a, 0x01a}}, /* global_store_dword */
    {VMEM, STORE, 64, {0x01d, 0x01d, 0x01b, 0x01b}}, /* global_store_dwordx2 */
    {VMEM, STORE, 96, {0x01e, 0x01f, 0x01c, 0x01c}}, /* global_store_dwordx3 */
    {VMEM, STORE, 128, {0x01f, 0x01e, 0x01d, 0x01d}}, /* global_store_dwordx4 */
    {VMEM, NOP, 0, {NA, NA, NA, 0x02b}}, /* global_inv */
    {VMEM, NOP, 0, {NA, NA, NA, 0x02c}}, /* global_wb */
    {LDS, LOAD, 128, {0x0ff, 0x0ff, 0x0ff, 0x0ff}}, /* ds_read_b128 */
    {LDS, STORE, 128, {0x0df, 0x0df, 0x0df, 0x0df}}, /* ds_write_b128 */
    {LDS, LOAD, 16, {0x03c, 0x03c, 0x03c, 0x03c}}, /* ds_read_u16 */
    {LDS, LOAD | HIGH_HALF, 16, {0x05b, 0x0a7, 0x0a7, 0x0a7}}, /* ds_read_u16_d16_hi */
    {LDS, LOAD, 32, {0x036, 0x036, 0x036, 0x036}}, /* ds_read_b32 */
    {LDS, LOAD, 64, {0x076, 0x076, 0x076, 0x076}}, /* ds_read_b64 */
    {LDS, LOAD | TWICE, 32, {0x037, 0x037, 0x037, 0x037}}, /* ds_read2_b32 */
    {LDS, STORE, 16, {0x01f, 0x01f, 0x01f, 0x01f}}, /* ds_write_b16 */
    {LDS, STORE | HIGH_HALF, 16, {0x055, 0x0a1, 0x0a1, 0x0a1}}, /* ds_write_b16_d16_hi */
    {LDS, STORE, 32, {0x00d, 0x00d, 0x00d, 0x00d}}, /* ds_write_b32 */
    {LDS, STORE, 64, {0x04d, 0x04d, 0x04d, 0x04d}}, /* ds_write_b64 */
    {LDS, STORE | TWICE, 32, {0x00e, 0x00e, 0x00e, 0x00e}}, /* ds_write2_b32 */
    {LDS, STORE | TWICE | STRIDE_64, 32, {0x00f, 0x00f, 0x00f, 0x00f}}, /* ds_write2st64_b32 */
    {LDS, PERMUTE, 32, {0x03f, 0x0b3, 0x0b3, 0x0b3}}, /* ds_bpermute_b32 */
    {LDS, LOAD | TWICE, 64, {0x077, 0x077, 0x077, 0x077}}, /* ds_read2_b64 */
    {BUFFER, NOP, 0, {NA, 0x071, 0x02b, NA}}, /* buffer_gl0_inv */
    {BUFFER, LOAD, 32, {0x014, 0x00c, 0x014, NA}}, /* buffer_load_dword */
    {BUFFER, LOAD, 64, {0x015, 0x00d, 0x015, NA}}, /* buffer_load_dwordx2 */
    {BUFFER, LOAD, 128, {0x017, 0x00e, 0x017, NA}}, /* buffer_load_dwordx4 */
    {BUFFER, LOAD | LOW_HALF, 16, {0x024, 0x024, 0x020, NA}}, /* buffer_load_short_d16 */
    {BUFFER, LOAD | HIGH_HALF, 16, {0x025, 0x025, 0x023, NA}}, /* buffer_load_short_d16_hi */
    {BUFFER, STORE, 16, {0x01a, 0x01a, 0x019, NA}}, /* buffer_store_short */
    {BUFFER, STORE | HIGH_HALF, 16, {0x01b, 0x01b, 0x025, NA}}, /* buffer_store_short_d16_hi */
    {BUFFER, STORE, 32, {0x01c, 0x01c, 0x01a, NA}}, /* buffer_store_dword */
    {BUFFER, STORE, 64, {0x01d, 0x01d, 0x01b, NA}}, /* buffer_store_dwordx2 */
    {BUFFER, STORE, 128, {0x01f, 0x01e, 0x01d, NA}}, /* buffer_store_dwordx4 */
