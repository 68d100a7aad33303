#!/usr/bin/env bats
# The search for why a proof fails, or what it disproves.
# shellcheck disable=SC2030,SC2031
load common
load sim

setup() {
    needs_sim
    export HOME=$BATS_TEST_TMPDIR
    cd "$HOME" || return
}

check() {
    run --separate-stderr sim --gpu gfx1030 "$ROCDOCTOR" check --format json --for compute --quick "$@"
}

first_fix() {
    json '.findings[0].fix.actions[] | "\(.type) \(.target)"'
}

@test "a variable of PyTorch's allocator is among those that a failed proof is tried without" {
    printf '%s\n' '#include <stdlib.h>' \
        '__attribute__((constructor)) void start(void) { if (getenv("PYTORCH_HIP_ALLOC_CONF")) abort(); }' |
        cc -shared -fPIC -o tool.so -x c -
    HSA_TOOLS_LIB=$PWD/tool.so PYTORCH_HIP_ALLOC_CONF=expandable_segments:True check
    [ "$(first_fix)" = "unset-env PYTORCH_HIP_ALLOC_CONF" ]
}

@test "of a search path, only the entry that does harm is taken out" {
    mkdir good bad other
    printf '%s\n' '#include <stdlib.h>' '__attribute__((constructor)) void start(void) { abort(); }' |
        cc -shared -fPIC -o bad/libtool.so -x c -
    echo 'int nothing;' | cc -shared -fPIC -o good/libtool.so -x c -
    echo 'int nothing;' | cc -shared -fPIC -o tool.so -x c - -Wl,--no-as-needed,-rpath,"$PWD/good",--enable-new-dtags -Lgood -ltool
    # The tool stands for any library that ROCm loads, so its variable is no suspect here.
    put site/suspects.ini '[suspects runtime]' 'names = NONE'
    LD_LIBRARY_PATH=$PWD/other:$PWD/bad HSA_TOOLS_LIB=$PWD/tool.so check --rules site
    [ "$(first_fix)" = "set-env LD_LIBRARY_PATH=$PWD/other:$(rocm_libraries)" ]
}

@test "the copy that lacks a symbol is named where the proof speaks of one" {
    local drm
    drm=$(LD_LIBRARY_PATH=$(rocm_libraries) ldd "$(rocm_libraries)"/libhsa-runtime64.so.1 | awk '/libdrm_amdgpu/ { print $3 }')
    mkdir old
    sed s/amdgpu_device_initialize/amdgpu_device_initialise/g "$drm" >old/libdrm_amdgpu.so.1
    LD_BIND_NOW=1 LD_LIBRARY_PATH=$PWD/old check
    [ "$(json '.findings[0].id') $(first_fix)" = "library.too-old set-env LD_LIBRARY_PATH=$(rocm_libraries)" ]
}

@test "a stale ROCM_PATH is only a warning where the GPU works in spite of it" {
    ROCM_PATH=/opt/rocm-1.0 check
    [ "$(json '.findings[] | select(.id == "rocm.bad-prefix") | .severity') $(json .verdict)" = "warning ready" ]
    ROCM_PATH=/opt/rocm-1.0 check --no-smoke
    [ "$(json '.findings[] | select(.id == "rocm.bad-prefix") | .severity')" = error ]
}
