#!/usr/bin/env bats
# Newer runtimes and GPUs, hiprtc and the benchmarks, on the simulator.
load ../cli/common
load ../cli/sim

setup() {
    export HOME=$BATS_TEST_TMPDIR
    cd "$HOME" || return
}

use_conda() {
    ROCM=$BUILD/rocm-conda
    needs_sim
}

@test "the kernel passes on HIP 6.3, on every generation" {
    use_conda
    run -0 --separate-stderr sim --gpu gfx90a --gpu gfx942 --gpu gfx1030 --gpu gfx1100 --gpu gfx1201 \
        "$ROCDOCTOR" smoke --format json
    [ "$(json '[.smoke.runs[] | select(.status == "passed") | .target] | join(" ")')" = \
        "gfx90a gfx942 gfx1030 gfx1100 gfx1201" ]
}

@test "rocm-smi 7 agrees with the declarations, and reads the sensors" {
    use_conda
    run -0 --separate-stderr sim --gpu gfx1100 "$ROCDOCTOR" gpus --format json
    [[ $(json .library) == "$(rocm_libraries)"/* ]]
    [ "$(json '.gpus[0] | [.source, .temperature_c, .power_w, .shader_clock_mhz, .memory_clock_mhz] | join(" ")')" = \
        "rocm-smi 41 17 700 96" ]
    check_declarations
}

@test "a wheel is tested with the runtime that it bundles" {
    use_conda
    local torch=venv/lib/python3.12/site-packages/torch
    put venv/pyvenv.cfg "version = 3.12.0"
    put "$torch/version.py" "__version__ = '2.7.1+rocm6.3'" "hip = '6.3.42134'"
    put "$torch/__init__.py"
    put "$torch-2.7.1+rocm6.3.dist-info/METADATA" "Name: torch"
    mkdir -p "$torch/lib"
    # As in a wheel, its HIP has no version in its name and finds the rest beside itself.
    cp "$ROCM/lib/libamdhip64.so" "$torch/lib"
    ln -s "$(rocm_libraries)"/lib*.so.* "$torch/lib"
    rm "$torch"/lib/libamdhip64.so.*
    ln -s libamdhip64.so "$torch/lib/libamdhip64.so.6"
    LD_RUN_PATH=\$ORIGIN hip_library gfx1100 "$torch/lib/libtorch_hip.so"
    # Debian 12's HIP, which is the one on the path, does not know this GPU.
    ROCM=$BUILD/rocm
    needs_sim
    # The sanitizers would bring the system's libstdc++, which is too old for this HIP.
    run -0 --separate-stderr sim --gpu gfx1100 "$RELEASE" smoke --app venv --format json
    [ "$(json '.smoke.runs[] | [.workload, .status] | join(" ")')" = "pytorch passed" ]
}

@test "a build without clang compiles its kernel with hiprtc" {
    needs_sim
    mkdir plain
    cp -a "$BUILD/release" plain
    make -s -C "$TOP" BUILD="$PWD/plain" HIP_CLANG= all
    [ ! -e plain/kernels ]
    run -0 sim --gpu gfx1030 plain/rocdoctor smoke --strict
    use_conda
    run -0 sim --gpu gfx1100 plain/rocdoctor smoke --strict
}

@test "the benchmarks give right results, and note a battery and a narrow link" {
    needs_sim
    # shellcheck disable=SC2016
    run -0 --separate-stderr sim --gpu gfx1030 sh -c '
        battery=/sys/class/power_supply/BAT0
        mkdir -p $battery && echo Battery >$battery/type && echo Discharging >$battery/status
        echo 4 >/sys/bus/pci/devices/0000:03:00.0/current_link_width
        "$0" smoke --bench --format json' "$ROCDOCTOR"
    [ "$(json '.bench[0].status')" = passed ]
    [ "$(json '.bench[0] | [.launch_latency_us, .to_gpu_gb_s, .from_gpu_gb_s, .fp32_gflops, .fp16_gflops] | min > 0')" = true ]
    [[ $(json '.bench[0].notes | join(" ")') == *battery*"4 of the card's 16 lanes"* ]]
}

# bench_child GPU MEASURE: one benchmark alone, in place of the whole command.
bench_child() {
    local runtime=("$(rocm_libraries)"/libamdhip64.so.?)
    sim --gpu "$1" "$RELEASE" child kernel "runtime=${runtime[0]}" "measure=$2"
}

@test "the matrix kernels are right on the other generations too" {
    use_conda
    run -0 bench_child gfx942 fp32
    [[ $output == *fp32_gflops=*status=passed ]]
    run -0 bench_child gfx1100 fp32
    [[ $output == *fp32_gflops=*status=passed ]]
    run -0 bench_child gfx1201 fp16
    [[ $output == *fp16_gflops=*status=passed ]]
}

@test "the demo runs to its end" {
    needs_sim
    hip_clang >/dev/null
    run -0 "$TOP/tests/support/kfdsim/demo.sh"
    [[ $output == *ready*passed* && ($output == *confirmed*"taken back"* || $output == *patched*) ]]
}
