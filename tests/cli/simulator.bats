#!/usr/bin/env bats
# The simulator itself. The lab holds whole libraries on it against the processor.
load common
load sim

@test "single instructions give the results of the ISA's manual" {
    needs_sim
    hip_clang >/dev/null
    cd "$BATS_TEST_TMPDIR"
    "$(hip_clang)" -x hip --offload-arch=gfx1030 -nogpuinc -nogpulib -mcode-object-version=4 -O1 -fPIC \
        -c "$TOP/tests/support/kfdsim/instructions.hip"
    cc -o instructions instructions.o "$(rocm_libraries)"/libamdhip64.so.? -Wl,--allow-shlib-undefined
    run -0 sim --gpu gfx1030 ./instructions
}
