#!/usr/bin/env bats
# The kernel test, through AMD's real runtime on simulated GPUs.
load common
load sim

setup() {
    needs_sim
    export HOME=$BATS_TEST_TMPDIR
    cd "$HOME" || return
}

# The runs of the last output, as "STATUS STAGE" lines.
runs() {
    json '.smoke.runs[] | [.status, .stage // empty] | join(" ")'
}

errors() {
    json '[.findings[] | select(.severity == "error" and .caused_by == null) | .id] | unique | join(" ")'
}

@test "the declarations for dlopen agree with AMD's headers" {
    check_declarations
}

@test "check says ready once a kernel has run on each GPU" {
    run -0 --separate-stderr sim --gpu gfx1030 --gpu gfx90a "$ROCDOCTOR" check --for compute --format json
    [ "$(json .verdict)" = ready ]
    [ "$(json '[.smoke.runs[] | .pci, .target, .status] | join(" ")')" = \
        "0000:03:00.0 gfx1030 passed 0000:04:00.0 gfx90a passed" ]
}

@test "--gpu tests one GPU, and refuses an address that has none" {
    run -0 sim --gpu gfx1030 --gpu gfx906 --small-bar "$ROCDOCTOR" smoke --gpu 04:00.0
    [[ $output == passed*0000:04:00.0*gfx906 && ${#lines[@]} = 1 ]]
    run -2 sim --gpu gfx1030 "$ROCDOCTOR" smoke --gpu 09:00.0
    [[ $output == *09:00.0*0000:03:00.0* ]]
}

@test "a hang fails at the launch, at the deadline" {
    KFDSIM_FAULT=hang run -1 --separate-stderr sim --gpu gfx1030 timeout 60 "$RELEASE" smoke --timeout 4 --format json
    [ "$(runs)" = "failed launch" ]
    [[ $(json '.smoke.runs[0].message') == *"within 4 s"* ]]
}

@test "a page fault is a finding that quotes the runtime" {
    KFDSIM_FAULT=vmfault run -1 --separate-stderr sim --gpu gfx1030 "$ROCDOCTOR" check --for compute --format json
    [ "$(runs)" = "failed launch" ]
    [ "$(errors)" = smoke.failed ]
    [[ $(json '.smoke.runs[0].message') == *"Memory access fault"* ]]
}

@test "a fault that ends the process is blamed only on its own GPU" {
    KFDSIM_FAULT=vmfault KFDSIM_FAULT_GPU=1 run -1 --separate-stderr \
        sim --gpu gfx1030 --gpu gfx1030 "$ROCDOCTOR" smoke --format json
    [ "$(runs)" = $'passed\nfailed launch' ]
}

@test "wrong results fail at the comparison" {
    KFDSIM_FAULT=corrupt run -1 --separate-stderr sim --gpu gfx1030 "$ROCDOCTOR" smoke --format json
    [ "$(runs)" = "failed compare" ]
}

@test "a user outside the node's group is told so, and a member passes" {
    needs_root
    run -1 --separate-stderr sim --gpu gfx1030 --node-gid 44 --uid 65534 "$ROCDOCTOR" check --for compute --format json
    [ "$(errors)" = access.group-missing ]
    [ "$(json .smoke.status)" != passed ]
    run -0 sim --gpu gfx1030 --node-gid 44 --uid 65534 --group 44 "$ROCDOCTOR" smoke --strict
}

@test "root runs the kernel as the judged user, not as itself" {
    needs_root
    # shellcheck disable=SC2016
    run -1 --separate-stderr sim --gpu gfx1030 --node-gid 44 sh -c '
        setpriv --reuid 65534 --regid 65534 --clear-groups sleep 60 >/dev/null 2>&1 3>&- &
        until [ "$(cat /proc/$!/comm)" = sleep ]; do sleep 0.05; done
        "$0" smoke --pid $! --format json
        status=$?
        kill $!
        exit $status' "$ROCDOCTOR"
    [ "$(json .smoke.status)" = failed ]
}

@test "a gfx1030 library is refused on a gfx1032, and ready with the override" {
    hip_library gfx1030 libmodel.so
    run --separate-stderr sim --gpu gfx1032 "$ROCDOCTOR" check --app libmodel.so --format json
    if [ "$(runs)" = passed ]; then
        [ "$(json .verdict)" = ready ]
        skip "this HIP is patched to accept a relative's code"
    fi
    [ "$status" = 1 ]
    [ "$(errors)" = override.needed ]
    [ "$(runs)" = "failed load code" ]
    HSA_OVERRIDE_GFX_VERSION=10.3.0 run -0 --separate-stderr \
        sim --gpu gfx1032 "$ROCDOCTOR" check --app libmodel.so --format json
    [ "$(json .verdict)" = ready ]
    [ "$(json '.smoke.runs[0].target')" = gfx1030 ]
}

@test "code of another family is offered to the runtime, and its refusal quoted" {
    hip_library gfx906 libmodel.so
    run -1 --separate-stderr sim --gpu gfx1030 "$ROCDOCTOR" smoke --app libmodel.so --format json
    [ "$(runs)" = "failed load code" ]
    [[ $(json '.smoke.runs[0].message') == hipModuleLoadData:\ hipError* ]]
}

# The simulator would abort on foreign code, so a skip shows that none was launched.
@test "nothing is launched under an unsafe override" {
    HSA_OVERRIDE_GFX_VERSION=9.0.6 run -0 --separate-stderr sim --gpu gfx1030 "$ROCDOCTOR" smoke --format json
    [ "$(runs)" = skipped ]
    [[ $(json '.smoke.runs[0].message') == *9.0.6*gfx1030* ]]
}

@test "the child checks the target again, and needs to know the true one" {
    local runtime=("$(rocm_libraries)"/libamdhip64.so.?) job
    for job in gpu=0,0000:03:00.0,gfx906,gfx1030,launch targets=gfx906; do
        HSA_OVERRIDE_GFX_VERSION=9.0.6 run -0 sim --gpu gfx1030 "$ROCDOCTOR" child kernel "runtime=${runtime[0]}" $job
        [[ $output == *status=skipped && $output != *stage=launch* ]]
    done
}

@test "a malformed override fails as the runtime starts, in its own words" {
    HSA_OVERRIDE_GFX_VERSION=gfx1030 run -1 --separate-stderr sim --gpu gfx1030 "$ROCDOCTOR" smoke --format json
    [ "$(runs)" = "failed initialise" ]
    [[ $(json '.smoke.runs[0].message') == *"is invalid"* ]]
}

@test "only the visible GPU is tested, under its new number" {
    ROCR_VISIBLE_DEVICES=1 run -0 --separate-stderr sim --gpu gfx1030 --gpu gfx906 "$ROCDOCTOR" smoke --format json
    [ "$(json '[.smoke.runs[] | .pci, .target, .status] | join(" ")')" = "0000:04:00.0 gfx906 passed" ]
}

@test "an APU that the runtime passes over is no fault beside a card" {
    run -0 --separate-stderr sim --gpu gfx1036 --gpu gfx1030 "$ROCDOCTOR" smoke --format json
    [ "$(json '.smoke.runs[-1] | [.pci, .status] | join(" ")')" = "0000:04:00.0 passed" ]
}

@test "without a GPU the test is skipped, which only --strict counts as a failure" {
    run -0 --separate-stderr sim "$ROCDOCTOR" smoke --format json
    [ "$(json .smoke.status)" = skipped ]
    run -1 sim "$ROCDOCTOR" smoke --strict
}

@test "a runtime that is older than the GPU is told so, and not to report a bug" {
    compgen -G "$(rocm_libraries)/libamdhip64.so.5.2*" >/dev/null || skip "needs HIP 5.2"
    run -1 sim --gpu gfx1100 "$ROCDOCTOR" check --for compute
    [[ $output == *"HIP 5.2 is older than gfx1100"*"rocdoctor releases"* ]]
}

@test "a workload gets each proof that its row lists, and is ready only if all pass" {
    put rules/site.ini '[workload both]' 'finder = system' 'proof = kernel compile'
    put bin/hipcc '#!/bin/sh' 'touch proof'
    chmod +x bin/hipcc
    PATH=$PWD/bin:$PATH run --separate-stderr sim --gpu gfx1030 "$ROCDOCTOR" check --rules rules --for both --for hip-build --format json
    [ "$(json '[.smoke.runs[], .proofs[] | select(.workload == "both") | .kind, .status] | join(" ")')" = "kernel passed compile passed" ]
    put bin/hipcc '#!/bin/sh' 'exit 1'
    PATH=$PWD/bin:$PATH run --separate-stderr sim --gpu gfx1030 "$ROCDOCTOR" check --rules rules --for both --for hip-build --format json
    [ "$(json '.workloads[] | select(.name == "both") | .verdict')" = broken ]
}

@test "a terminal is told what is being tested, and a pipe is not" {
    export KFDSIM_FAULT=hang
    LD_LIBRARY_PATH=$(rocm_libraries) run script -qec "$BUILD/kfdsim --gpu gfx1030 $ROCDOCTOR smoke --timeout 2" /dev/null
    [[ $output == *"Testing for "?" s: HIP"* ]]
    run sim --gpu gfx1030 "$ROCDOCTOR" smoke --timeout 1
    [[ $output != *Testing* ]]
}
