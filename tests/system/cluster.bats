#!/usr/bin/env bats
load ../cli/common
load ../cli/machines
load ../cli/sim

CLUSTER=$TOP/packaging/cluster

@test "Ansible captures each host, and shows the one that differs and the one that failed" {
    command -v ansible-playbook >/dev/null || skip "needs Ansible"
    cd "$BATS_TEST_TMPDIR"
    mkdir scratch captures
    for host in n1=healthy-ubuntu n2=healthy-ubuntu n3=driver-blacklisted; do
        use_machine "${host#*=}"
        echo "${host%=*} rocdoctor_options='[\"--root\", \"$ROOT\"]'"
    done >hosts
    echo "n4 rocdoctor_options='[\"--root\", \"/nonexistent\"]'" >>hosts
    printf '%s\n' '[all:vars]' ansible_connection=local ansible_python_interpreter=/usr/bin/python3 \
        ansible_pipelining=true rocdoctor_gpus=1 "rocdoctor_scratch=$PWD/scratch" >>hosts
    cp "$TOP/tests/support/stored/capture-format-1.tar.gz" captures/n4.tar.gz

    HOME=$PWD LC_ALL=C.UTF-8 ANSIBLE_REMOTE_TMP=$PWD/.remote run -2 ansible-playbook -i hosts "$CLUSTER/capture.yml" \
        -e "rocdoctor_program=$RELEASE rocdoctor_rules=$CLUSTER" </dev/null
    [[ $output == *"3 captures in 2 groups; 1 outlier; 1 skipped."*"n1, n2"*"an outlier"*n3*driver.blacklisted*n4.tar.gz* ]]
    [ "$(echo captures/*)" = "captures/n1.tar.gz captures/n2.tar.gz captures/n3.tar.gz" ]
    [ -z "$(ls scratch)" ]
}

@test "Slurm drains a node whose GPU hangs or has an ECC error, spares its jobs, and resumes only what it drained" {
    needs_root
    needs_sim
    command -v slurmctld >/dev/null || skip "needs Slurm"
    unshare -nupf --mount-proc true || skip "needs namespaces"
    run -0 unshare -nupf --mount-proc --kill-child "$BATS_TEST_DIRNAME/slurm-scenario" \
        "$CLUSTER/slurm-health-check" "$BUILD/kfdsim" "$RELEASE" "$(rocm_libraries)"
    [[ $output == *"drained: rocdoctor: smoke.failed: "*"drained: rocdoctor: ras.uncorrectable: "*"drained: rocdoctor: gpu.fewer-than-expected: "*"all steps passed" ]]
}
