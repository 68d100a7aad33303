#!/usr/bin/env bats
# conda-forge's real CPU builds of PyTorch, torchvision, JAX and ONNX Runtime, beside a simulated GPU.
load ../cli/common
load ../cli/sim
load ../cli/python

FRAMEWORKS=${FRAMEWORKS:-$BUILD/frameworks}

setup() {
    needs_sim
}

# needs_environment NAME PACKAGE...
needs_environment() {
    [ -d "$FRAMEWORKS/$1/conda-meta" ] || micromamba create -q -y -p "$FRAMEWORKS/$1" -c conda-forge "${@:2}" ||
        skip "needs micromamba and conda-forge"
}

needs_torch() {
    needs_environment torch python=3.12 pytorch-cpu torchvision 'libblas=*=*openblas'
}

needs_jax() {
    needs_environment jax python=3.12 jax 'jaxlib=*=cpu*' 'onnxruntime=*=*cpu'
}

# check ENVIRONMENT [OPTION]...
check() {
    run -1 --separate-stderr sim --gpu gfx1030 "$ROCDOCTOR" check --format json --app "$@"
}

# on_cpu ROW ENVIRONMENT SED_SCRIPT: runs the row's `test` with the CPU in the GPU's place.
on_cpu() {
    { sed -n "/^\[workload $1\]/,/^\$/s/^test = //p" "$TOP/rules/workloads/python.ini" | sed "$3" && echo 'assert result == 512'; } |
        "$FRAMEWORKS/$2/bin/python" -B -
}

@test "PyTorch is a CPU build, and its matching torchvision raises no alarm" {
    needs_torch
    check "$FRAMEWORKS/torch"
    [ "$(causes)" = app.wrong-build:error ]
    [[ $(json '.proofs[] | select(.kind == "python").message') == "it imports"* ]]
    on_cpu pytorch torch '/get_device_name/d; s/"cuda"/"cpu"/'
}

@test "a torchvision of another PyTorch is found by its symbols, and by its import" {
    local mixed=$BATS_TEST_TMPDIR/mixed site=lib/python3.12/site-packages
    needs_torch
    needs_environment oldvision --no-deps 'torchvision=0.24.*=cpu_py312*'
    "$FRAMEWORKS/torch/bin/python" -m venv --without-pip --system-site-packages "$mixed"
    cp -a "$FRAMEWORKS/oldvision/$site"/torchvision* "$mixed/$site"
    check "$mixed"
    [ "$(causes)" = "app.wrong-build:error app.companion-mismatch:error" ]
    [[ $(json '.findings[1].evidence[]') == *"needs the symbol _Z"*"torchvision::nms does not exist"* ]]
}

@test "JAX lacks its plug-in, and the ONNX Runtime beside it is only noted" {
    needs_jax
    check "$FRAMEWORKS/jax"
    [ "$(causes)" = app.package-missing:error ]
    json '.findings[].id' | grep -qx app.on-cpu
    on_cpu jax jax 's/"gpu"/"cpu"/'
}

@test "ONNX Runtime is a CPU build" {
    needs_jax
    check "$FRAMEWORKS/jax" --for onnxruntime
    [ "$(causes)" = app.wrong-build:error ]
    on_cpu onnxruntime jax 's/ROCMExecution/CPUExecution/'
}
