#!/usr/bin/env bats
# How the blas and opencl proofs report a library that misbehaves, and how a harmful variable is found.
# HIP is the real one; tests/real has the real rocBLAS and OpenCL.
load common
load sim

setup() {
    needs_sim
    export HOME=$BATS_TEST_TMPDIR
    cd "$HOME" || return
}

# library FILE CODE
library() {
    printf '%s\n' '#include <stdio.h>' '#include <stdlib.h>' '#include <unistd.h>' "$2" |
        cc -w -shared -fPIC -o "$1" -Wl,-soname,"${1##*/}" -x c -
}

# rocblas STATEMENTS: a program whose rocBLAS has kernels for gfx1030, and does that for a product.
rocblas() {
    put lib/rocblas/library/TensileLibrary_lazy_gfx1030.dat
    library lib/librocblas.so.4 "
        const char *rocblas_status_to_string(int status) { return \"rocblas_status_internal_error\"; }
        int rocblas_create_handle(void **handle) { return 0; }
        int rocblas_sgemm(void) { $1; }
        int rocblas_gemm_ex(void) { return 0; }"
    echo 'int main(void) { return 0; }' | cc -o program -x c - -x none -Wl,--no-as-needed,--allow-shlib-undefined \
        lib/librocblas.so.4 "$(rocm_libraries)"/libamdhip64.so.? -Wl,-rpath,"$PWD/lib"
}

check() {
    run --separate-stderr sim --gpu gfx1030 "$ROCDOCTOR" check --format json "$@"
}

proof() {
    json '.proofs[] | "\(.kind) \(.status) at \(.stage): \(.message)"'
}

causes() {
    json '[.findings[] | select(.severity == "error" and .caused_by == null).id] | join(" ")'
}

@test "a rocBLAS that aborts is a failed stage with its own words, though the kernel passes" {
    rocblas 'fputs("rocBLAS error: Could not load TensileLibrary.dat\n", stderr); abort()'
    check --app ./program
    [[ $(proof) == "blas failed at multiply in FP32: "*"signal 6"*"rocBLAS error: Could not load TensileLibrary.dat" ]]
    [ "$(json .smoke.status) $(json .verdict) $(causes)" = "passed broken smoke.failed" ]
}

@test "a rocBLAS that reports an error, or computes nothing, fails" {
    rocblas 'return 6'
    check --app ./program
    [ "$(proof)" = "blas failed at multiply in FP32: rocblas_sgemm: rocblas_status_internal_error (6)" ]
    rocblas 'return 0'
    check --app ./program
    [[ $(proof) == "blas failed at compare: "*" of 4096 results in FP32 differ from the CPU's" ]]
}

@test "--quick keeps to the kernel" {
    rocblas 'abort()'
    check --app ./program --quick
    [ "$(json .verdict) $(json '.proofs | length')" = "ready 0" ]
}

@test "an OpenCL loader that hangs is a failed stage at the deadline" {
    library libOpenCL.so.1 '__attribute__((constructor)) void start(void) { fputs("waiting for a lock\n", stderr); pause(); }'
    LD_LIBRARY_PATH=$PWD check --for opencl --timeout 2
    [[ $(proof) == "opencl "*"did not end within 2 s"* ]]
    [ "$(json .verdict)" = broken ]
}

@test "a variable that makes a proof fail is found by trying without it, and no other is blamed" {
    library tool.so '__attribute__((constructor)) void start(void) { abort(); }'
    put .bashrc "export HSA_TOOLS_LIB=$PWD/tool.so"
    SHELL=/bin/bash HSA_TOOLS_LIB=$PWD/tool.so HSA_NO_SCRATCH_RECLAIM=1 check --for compute --quick
    [ "$(causes)" = env.harmful-variable ]
    [ "$(json '.findings[0].fix.actions[] | "\(.type) \(.target) \(.file)"')" = "unset-env HSA_TOOLS_LIB $PWD/.bashrc" ]
}

@test "no variable is blamed for a failure that stays without it" {
    KFDSIM_FAULT=corrupt HSA_NO_SCRATCH_RECLAIM=1 check --for compute --quick
    [ "$(causes)" = smoke.failed ]
}

@test "a TMPDIR that is gone is named, as an error unless the proof passes all the same" {
    TMPDIR=/scratch/gone check --for compute --quick
    local expected=error
    [ "$(json .smoke.status)" != passed ] || expected=warning
    [ "$(json '.findings[0] | "\(.id) \(.severity)"')" = "env.stale-path $expected" ]
}
