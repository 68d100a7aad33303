#!/usr/bin/env bats
# Whole libraries on the simulator, against the processor.
load ../cli/common

@test "llama.cpp picks the same tokens on the simulated GPU as on the processor" {
    needs_root
    local infer='llama-completion -m tiny.gguf -p hello -n 6 --temp 0 -no-cnv -t 1 --no-warmup -c 256'
    "$BATS_TEST_DIRNAME/lab" enter rocm6 -- on-gpus gfx1030 as-user "/opt/lab/tiny-model.py tiny.gguf q8_0 &&
        $infer -dev ROCm0 >gpu && $infer -dev none >cpu && test \$(wc -c <cpu) -gt 12 && cmp gpu cpu"
}

@test "a rocBLAS product is right with each family's kernels, and wrong on a corrupt GPU" {
    needs_root
    for target in gfx906 gfx90a gfx942 gfx1030 gfx1100 gfx1201; do
        "$BATS_TEST_DIRNAME/lab" enter rocm7 -- on-gpus "$target" blas.py
    done
    run -1 "$BATS_TEST_DIRNAME/lab" enter rocm7 -- on-gpus gfx1100 env KFDSIM_FAULT=corrupt blas.py
}
