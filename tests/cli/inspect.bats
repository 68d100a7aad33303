# shellcheck disable=SC2016
load common
load machines
load ../support/loader/build

inspect() {
    run -0 --separate-stderr "$ROCDOCTOR" inspect --format json "$@"
}

targets() {
    inspect "$@"
    json '.targets | join(" ")'
}

refused() {
    run -2 "$ROCDOCTOR" inspect "$1"
    [[ $output == "rocdoctor: $1: "*"$2"* ]]
}

# gpu_library PATH TARGETS [LINKER ARGUMENT]...
gpu_library() {
    formats "offload_bundle('$2'.split(), 3)" >bundle
    with_section "$1" .hip_fatbin bundle "${@:3}"
}

kernels() {
    mkdir -p "$1"
    (cd "$1" && touch "${@:2}")
}

@test "a section mixes plain bundles with compressed ones of each version and codec" {
    formats "b''.join(b + bytes(-len(b) % 4096) for b in [
        offload_bundle(['gfx906:sramecc+:xnack-'], 0),
        b'CCOB' + struct.pack('<HHIQ', 1, 0, 8192, 0) + zlib.compress(offload_bundle(['gfx900'], 0), 0),
        offload_bundle(['gfx1030', 'gfx900'], 2),
        offload_bundle(['gfx11-generic'], 3)])" >bundles
    with_section libmixed.so .hip_fatbin bundles
    expected="gfx11-generic gfx900 gfx906:sramecc+:xnack- gfx1030"
    [ "$(targets libmixed.so)" = "$expected" ]
    zip -q mixed.whl libmixed.so
    [ "$(targets mixed.whl)" = "$expected" ]
}

@test "the code objects that the build's clang wrote have the targets that it was asked for" {
    compgen -G "$BUILD/kernels/gfx*.co" >/dev/null || skip "the build found no clang for AMD GPUs"
    mkdir all
    for object in "$BUILD"/kernels/gfx*.co; do
        cp "$object" "all/$(basename "$object" .co)"
    done
    inspect all
    [ "$(json '.files | length')" -gt 5 ]
    [ "$(json '[.files[] | .path == "all/" + .targets[0]] | all')" = true ]
}

@test "bundles that clang writes, with features" {
    clang=$(llvm_tool clang)
    echo '__attribute__((global)) void k(int *p) { *p = 1; }' >k.hip
    compile=("$clang" -nogpuinc -nogpulib --cuda-device-only k.hip
        --offload-arch=gfx90a:xnack+ --offload-arch=gfx1030)
    "${compile[@]}" -o plain || skip "no clang for AMD GPUs"
    [ "$(targets plain)" = "gfx90a:xnack+ gfx1030" ]
    for version in 2 3; do
        COMPRESSED_BUNDLE_FORMAT_VERSION=$version "${compile[@]}" --offload-compress -o packed ||
            skip "$clang cannot compress"
        [ "$(head -c 4 packed)" = CCOB ]
        [ "$(targets packed)" = "gfx90a:xnack+ gfx1030" ]
    done
    "${compile[@]:0:5}" --offload-arch=gfx90a:sramecc-:xnack+ --no-gpu-bundle-output -o bare
    [ "$(targets bare)" = "gfx90a:sramecc-:xnack+" ]
}

@test "a program has the targets that its libraries and rocBLAS's kernels share" {
    gpu_library lib/librocblas.so.4 "gfx906 gfx1030 gfx1100"
    gpu_library lib/libggml-hip.so "gfx906 gfx10-3-generic" lib/librocblas.so.4
    kernels lib/rocblas/library TensileLibrary_lazy_gfx{1030,1100}.dat Kernels.so-000-gfx906.hsaco
    program app lib/libggml-hip.so -Wl,--disable-new-dtags,-rpath,'$ORIGIN/lib'
    [ "$(targets app)" = gfx1030 ]
    kernels elsewhere TensileLibrary_lazy_gfx906.yaml Kernels.so-000-gfx906-xnack-.hsaco
    [ "$(ROCBLAS_TENSILE_LIBPATH=elsewhere targets app)" = gfx906:xnack- ]
    rm lib/librocblas.so.4
    inspect app
    [ "$(json '.missing_libraries[]')" = librocblas.so.4 ]
}

@test "rocBLAS's kernels are found in Debian's folders, in subfolders and behind a link" {
    library debian/librocblas.so.0
    library debian/librocblas.so.4
    kernels debian/rocblas/2.47.0/library TensileLibrary.dat Kernels.so-000-gfx1010.hsaco \
        TensileLibrary_gfx803.co
    kernels debian/rocblas/4.4.1/library TensileLibrary_lazy_gfx1100.dat
    [ "$(targets debian/librocblas.so.0)" = "gfx803 gfx1010" ]
    [ "$(targets debian/librocblas.so.4)" = gfx1100 ]
    library rock/lib/librocblas.so.5
    kernels rock/lib/rocblas/library/gfx1151 TensileLibrary_lazy_gfx1151.dat
    mkdir view
    ln -s ../rock/lib/librocblas.so.5 view/
    [ "$(targets view/librocblas.so.5)" = gfx1151 ]
}

@test "a kpack library has the targets whose archives are installed" {
    printf '\x82\xabkernel_name\xa1x\xb2kpack_search_paths\x92\xbe%s\xb2%s' \
        ../.kpack/blas_@GFXARCH@.kpack ../.kpack/everyone >marker
    with_section lib/libk.so .rocm_kpack_ref marker
    inspect lib/libk.so
    [ "$(json '.files[0].targets | length')" = 0 ]
    kernels .kpack blas_gfx1100.kpack blas_gfx942.kpack.old fft_gfx1030.kpack
    printf 'KPAK\1\0\0\0\20\0\0\0\0\0\0\0\x82\xa3toc\x81\xa1a\xcd\1\1\xaagfx_arches\x91\xa6gfx950' \
        >.kpack/everyone
    [ "$(targets lib/libk.so)" = "gfx950 gfx1100" ]
}

@test "a Python environment, its interpreter and its wheel give the same answer" {
    gpu_library env/lib/torch/libtorch_hip.so "gfx1030 gfx1100"
    ln -s libtorch_hip.so env/lib/torch/alias.so
    ln -s lib env/lib64
    kernels env/lib/torch/rocblas/library TensileLibrary_lazy_gfx1100.dat
    put env/pyvenv.cfg "home = /usr/bin"
    mkdir env/bin
    ln -s /bin/true env/bin/python
    mkfifo env/pipe
    (cd env/lib && zip -qry ../../torch.whl torch)
    for path in env env/bin/python torch.whl; do
        inspect $path
        [ "$(json '[.targets, .common_targets, (.files | length)] | tostring')" = \
            '[["gfx1030","gfx1100"],["gfx1100"],2]' ]
    done
}

@test "damaged files in a folder are named and skipped" {
    gpu_library folder/good.so gfx1100
    head -c 5000 folder/good.so >folder/cut.so
    head -c 40 bundle >folder/$'cut\e[31m.co'
    inspect folder
    [ "$(json '.targets[]')" = gfx1100 ]
    [ "$(json '.skipped | length')" = 2 ]
    run -0 "$ROCDOCTOR" inspect folder
    [[ $output == *"Skipped folder/cut.so: damaged ELF file"* && $output != *$'\e'* ]]
}

@test "what cannot be inspected is refused with the cause" {
    refused absent "No such file"
    put script '#!/bin/sh'
    refused script "but a script"
    mkfifo pipe
    refused pipe "not a regular file"
    gpu_library lib.so gfx1100
    zip -q cut.whl lib.so
    truncate -s 200 cut.whl
    refused cut.whl "not a readable archive"
    formats "b'CCOB\4\0\1\0' + bytes(40)" >future
    refused future "unknown version 4"
    formats "offload_bundle(['gfx1100'], 0)[:4100]" >short
    refused short "an entry lies past its end"
    formats "offload_bundle(['gfx1100'], 3)[:36].ljust(500, b'x')" >garbled
    refused garbled "damaged offload bundle"
    run -2 "$ROCDOCTOR" inspect
}

@test "input past a limit is refused within small caps on memory and time" {
    formats "b'CCOB' + struct.pack('<HHIQ', 1, 0, 2**31, 0) + zlib.compress(
        b'__CLANG_OFFLOAD_BUNDLE__' + struct.pack('<Q', 2**40) + bytes(2**24))" >bomb
    formats "(b'__CLANG_OFFLOAD_BUNDLE__' + bytes(8)) * 100001" >many
    mkdir -p "deep$(printf '/d%.0s' {1..70})"
    for path in bomb many deep; do
        run -2 prlimit --as=$((64 << 20)) --cpu=2 "$RELEASE" inspect $path
        [[ $output == *"the limit of"* ]]
    done
}

@test "a program without GPU code says so" {
    run -0 "$ROCDOCTOR" inspect /bin/true
    [[ $output == *"No AMD GPU code"* ]]
}

@test "an RX 6600 runs its own and generic code, gfx1030 with an override, and not gfx1100" {
    copy_machine healthy-needed-override
    for case in "gfx1032 native null" "gfx10-3-generic native null" "gfx1030 override 10.3.0" \
        "gfx1100 no null"; do
        gpu_library "$ROOT/opt/test/${case%% *}.so" "${case%% *}"
        inspect --root "$ROOT" "/opt/test/${case%% *}.so"
        [ "$(json '"\(.targets[0]) \(.gpus[0].runs) \(.gpus[0].override)"')" = "$case" ]
    done
    run -0 "$ROCDOCTOR" inspect --root "$ROOT" /opt/test
    [[ $output == *"part of it"*"not built for it: gfx1100.so"* ]]
}

@test "an MI210 runs xnack+ code only with HSA_XNACK=1" {
    copy_machine healthy-headless-mi210-with-dkms
    gpu_library "$ROOT/x.so" gfx90a:xnack+
    inspect --root "$ROOT" /x.so
    [ "$(json '.gpus[0].runs')" = no ]
    printf 'HSA_XNACK=1\0' >>"$ROOT/proc/self/environ"
    inspect --root "$ROOT" /x.so
    [ "$(json '.gpus[0].runs')" = native ]
}

@test "inspect and check agree that HSA_XNACK=1 shuts out xnack- code" {
    copy_machine code-xnack-turned-on-for-code-without-it
    run -1 "$ROCDOCTOR" check --root "$ROOT" --for llama.cpp --format json
    program=$(json '.workloads[0].path')
    inspect --root "$ROOT" "${program%/*}/libggml-hip.so"
    [[ $(json '.gpus[0].runs') == @(no|partly) ]]
    [[ $(json '.gpus[0].lacking') == *libggml-hip.so* ]]
}
