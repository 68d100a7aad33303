# What RCCL's real CMake files showed the printed command must take care of.
load common
load machines

setup() {
    copy_machine build-rccl-on-fedora-for-rx6600
    PRIVATE=/home/user/.local/share/rocdoctor/rccl-prefix
}

configure_command() {
    run "$ROCDOCTOR" check --root "$ROOT" "${MACHINE_ARGS[@]}" --format json
    json '.findings[] | select(.id == "rccl.recipe") | .fix.actions[0].target'
}

@test "an exported ROCM_PATH, which HIP would prefer to the private prefix, is taken out" {
    [[ $(configure_command) == "cmake "*" -DROCM_PATH=$PRIVATE "* ]]
    printf 'ROCM_PATH=/usr\0' >>"$ROOT/proc/self/environ"
    [[ $(configure_command) == "env -u ROCM_PATH cmake "*" -DROCM_PATH=$PRIVATE "* ]]
}

@test "a version file in /opt/rocm is used until the private prefix has one" {
    put "$ROOT/opt/rocm/.info/version" 6.3.1
    [[ $(configure_command) == *" -DROCM_PATH=/opt/rocm "* ]]
    put "$ROOT$PRIVATE/.info/version" 6.3.1
    [[ $(configure_command) == *" -DROCM_PATH=$PRIVATE "* ]]
}

@test "a build folder keeps its compiler if that works, since a change would drop the options" {
    cache=$ROOT/home/user/rccl/build/CMakeCache.txt
    put "$cache" "# cache" CMAKE_CXX_COMPILER:PATH=/opt/rocm/bin/amdclang++
    [[ $(configure_command) == *" -DCMAKE_CXX_COMPILER=/usr/bin/hipcc "* ]]
    put "$cache" "# cache" CMAKE_CXX_COMPILER:STRING=/usr/lib64/rocm/llvm/bin/clang++
    [[ $(configure_command) == *" -DCMAKE_CXX_COMPILER=/usr/lib64/rocm/llvm/bin/clang++ "* ]]
}
