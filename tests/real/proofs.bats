#!/usr/bin/env bats
# The blas and opencl proofs through the real libraries, on a GPU that misbehaves.
load ../cli/common

# check_with FAULT [OPTION]...
check_with() {
    run --separate-stderr "$TOP/tests/real/lab" enter rocm7 -- on-gpus "${GPUS:-gfx1100}" \
        as-user "$1 rocdoctor check --format json ${*:2}"
}

proofs() {
    json '[.proofs[] | .kind, .status, .stage // empty] | join(" ")'
}

@test "a GPU that computes wrongly fails both proofs" {
    check_with KFDSIM_FAULT=corrupt --for compute --for opencl
    [ "$status $(proofs)" = "1 blas failed compare opencl failed compare" ]
}

@test "a GPU that hangs fails both proofs at their deadline" {
    check_with KFDSIM_FAULT=hang --for compute --for opencl --timeout 10
    [ "$(json '[.proofs[].message | startswith("the test did not end within 10 s")] | join(" ")')" = "true true" ]
}

@test "of two GPUs, only the one that computes wrongly is blamed" {
    GPUS='gfx1100 gfx1100' check_with 'KFDSIM_FAULT=corrupt KFDSIM_FAULT_GPU=1' --for compute --for opencl
    [ "$(proofs)" = "blas passed blas failed compare opencl passed opencl failed compare" ]
}
