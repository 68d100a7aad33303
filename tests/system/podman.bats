#!/usr/bin/env bats
# Real Podman and AMD's real runtime, on a simulated GPU whose nodes belong to group 4242.
load ../cli/common
load ../cli/sim

# The image holds only links. Podman's configuration adds what the simulator needs, so that the
# commands under test are exactly those that a user would type.
setup_file() {
    needs_root
    needs_sim
    type podman crun >/dev/null || skip "needs podman and crun"
    local here=$BATS_FILE_TMPDIR name
    mkdir -p "$here"/fs/{usr,etc,tmp} "$here/sim"
    chmod 1777 "$here/fs/tmp"
    for name in bin lib lib64; do ln -s "usr/$name" "$here/fs/$name"; done
    put "$here/fs/etc/passwd" root:x:0:0::/:/bin/sh app:x:1000:1000::/tmp:/bin/sh
    put "$here/fs/etc/group" root:x:0: app:x:1000: render:x:109:
    cp /etc/ld.so.cache "$here/fs/etc"
    cp "$BUILD/libkfdsim.so" "$RELEASE" "$here/sim"
    tar -C "$here/fs" -cf "$here/image.tar" .
    put "$here/storage.conf" '[storage]' 'driver = "vfs"' "graphroot = \"$here/store\"" 'runroot = "/run/store"'
    put "$here/containers.conf" '[containers]' 'cgroups = "disabled"' 'netns = "none"' \
        'default_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]' \
        "volumes = [\"/usr:/usr:ro\", \"/sys:/sys:ro\", \"$here/sim:/sim:ro\", \"$(readlink -f "$ROCM"):/rocm:ro\"]" \
        "env = [\"PATH=/sim:/usr/bin\", \"LD_PRELOAD=/sim/libkfdsim.so\", \"LD_LIBRARY_PATH=/rocm/$(realpath --relative-to "$ROCM" "$ROCM/lib")\"]" \
        '[engine]' 'cgroup_manager = "cgroupfs"' 'events_logger = "none"' 'runtime = "crun"' 'lock_type = "file"'
    export CONTAINERS_CONF=$here/containers.conf CONTAINERS_STORAGE_CONF=$here/storage.conf
    on_host "podman import -q --change 'USER app' $here/image.tar localhost/app"
}

# on_host SCRIPT: with a /run, a /var/lib and a network of its own.
on_host() {
    PATH=$BUILD:$PATH timeout 120 unshare -n "$BUILD/kfdsim" --gpu gfx1030 --node-gid 4242 bash -ec \
        "mkdir -p /sys/fs/cgroup; for f in /run /var/lib /sys/fs/cgroup; do mount -t tmpfs none \$f; done
         unset LD_PRELOAD; $1"
}

errors() {
    json '[.findings[] | select(.severity == "error" and .caused_by == null) | .id] | unique | join(" ")'
}

@test "a group given by name is a mismatch, and the finding has the number" {
    run -1 --separate-stderr on_host "podman run --rm --device /dev/kfd --device /dev/dri --group-add render app rocdoctor check --format json"
    [ "$(errors)" = container.group-mismatch ]
    [[ $(json '.findings[0].fix.actions[0].target') == "--group-add 4242" ]]
}

@test "the flags that container prints make the kernel pass" {
    run -0 --separate-stderr on_host "rocdoctor container --engine podman"
    [ "$output" = "podman run --device /dev/kfd --device /dev/dri --group-add 4242 IMAGE" ]
    run -0 --separate-stderr on_host "${output%IMAGE} --rm app rocdoctor check --format json"
    [ "$(json '.verdict + " " + .smoke.status')" = "ready passed" ]
}

@test "--image runs the check in a local image" {
    run -0 --separate-stderr on_host "rocdoctor container --engine podman --image app --format json"
    [ "$(json '.image + " " + .smoke.status')" = "app passed" ]
    run -2 on_host "rocdoctor container --engine podman --image absent"
    [[ $output == *"no local image called absent"* ]]
}

@test "check --container judges a running one from outside" {
    run --separate-stderr on_host "
        trap 'podman rm -f -t 0 idle >/dev/null' EXIT
        podman run -d --name idle --device /dev/kfd --device /dev/dri app sleep 60 >/dev/null
        rocdoctor check --container idle --engine podman --format json"
    [ "$status" = 1 ]
    [ "$(errors)" = container.group-mismatch ]
}
