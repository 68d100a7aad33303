#!/usr/bin/env bats
# The flag that rocdoctor advises for a program of the user's own makes that program run.
load ../cli/common

setup_file() {
    needs_root
    for system in rocm6 rocm7; do
        "$BATS_TEST_DIRNAME/lab" enter "$system" --keep "$BATS_FILE_TMPDIR/$system" --net -- \
            sh -c 'apt-get -qq update && apt-get -qq -y install --no-install-recommends hipcc cmake make g++'
    done
}

follow() {
    for system in rocm6 rocm7; do
        "$BATS_TEST_DIRNAME/lab" enter "$system" --keep "$BATS_FILE_TMPDIR/$system" -- on-gpus gfx1100 \
            as-user "rm -rf build; /opt/lab/follow-build-advice $(printf '%q ' "$@")"
    done
}

@test "hipcc" {
    follow ./vector 'hipcc /opt/lab/vector.hip -o vector %s' --offload-arch=gfx90a
}

@test "CMake's HIP language, in the same build folder" {
    follow build/vector 'cmake -S /opt/lab/project -B build %s && cmake --build build' \
        -DCMAKE_HIP_ARCHITECTURES=gfx90a
}

@test "HIP's CMake package, in the same build folder" {
    follow build/vector \
        'cmake -S /opt/lab/project -B build -DWITH_HIP_PACKAGE=ON -DCMAKE_CXX_COMPILER=hipcc %s && cmake --build build' \
        -DGPU_TARGETS=gfx90a
}
