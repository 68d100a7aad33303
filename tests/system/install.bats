# `install` in a scratch Debian, with real apt and sudo, against nginx and a stand-in repository.
# The stand-in's `rocm` holds the tests' real HIP runtime, which runs on the simulator.
load ../cli/common
load ../cli/sim
load ../support/repo/index

setup() {
    needs_root
    needs_sim
    [ -e "$BUILD/debian-root.tar" ] || skip "needs Debian and mmdebstrap"
    PATH=$PATH:/usr/sbin
    use_index "$BATS_TEST_TMPDIR"
    serve_with_nginx
    ROOT=$WORK/root
    mkdir "$ROOT"
    tar -xf "$BUILD/debian-root.tar" -C "$ROOT"
    : >"$ROOT/etc/apt/sources.list"
    put "$ROOT/etc/apt/apt.conf.d/quick" 'Acquire::Languages none;' 'Acquire::Retries 0;'
    install -D -m 644 "$CURL_CA_BUNDLE" "$ROOT/etc/ssl/certs/ca-certificates.crt"
    install "$RELEASE" "$ROOT/usr/local/bin"
    chroot "$ROOT" sh -c 'groupadd -g 4242 render && useradd -m -u 1000 -s /bin/bash user'
    put "$ROOT/etc/sudoers.d/user" 'user ALL=(ALL) NOPASSWD: ALL' 'Defaults !fqdn'
    publish_rocm
    publish_installer
}

teardown() {
    stop_servers
}

publish_rocm() {
    local prefix=opt/rocm-7.2.4
    package_tree $prefix/.info/version 7.2.4
    rm -r "${TREE:?}/usr"
    ln -s rocm-7.2.4 "$TREE/opt/rocm"
    mkdir "$TREE/$prefix/lib"
    cp -a "$(rocm_libraries)"/libamdhip64.so.* "$TREE/$prefix/lib"
    put "$TREE/etc/ld.so.conf.d/zz-rocm.conf" /opt/rocm/lib /srv/rocm /srv/libraries
    put "$TREE/DEBIAN/triggers" 'activate-noawait ldconfig'
    pack_deb "$WWW/apt/rocm.deb" rocm 7.2.4.70204-1 none
    (cd "$WWW/apt" && dpkg-scanpackages . 2>/dev/null >Packages)
}

publish_installer() {
    local suite=jammy
    grep -q bookworm "$ROOT/etc/os-release" || suite=noble
    package_tree etc/apt/sources.list.d/rocm.list "deb [trusted=yes] ${URL}apt ./"
    put "$TREE/usr/bin/amdgpu-install" '#!/bin/sh -e' 'echo "$*" >/var/log/amdgpu-install' \
        'apt-get update' 'apt-get install -y rocm'
    DEB=$WWW/7.2.4/ubuntu/$suite/amdgpu-install_7.2.4.70204-1_all.deb
    pack_deb "$DEB" amdgpu-install 30.30.4-1 xz
}

# inside USER ARGUMENT...: runs `rocdoctor install` in the root, on a simulated GPU.
inside() {
    "$BUILD/kfdsim" --gpu gfx1030 --node-gid 4242 "$TOP/tests/support/repo/enter" "$ROOT" "$(rocm_libraries)" \
        "$1" rocdoctor install --index-url "$URL" "${@:2}" </dev/null
}

state_of() {
    chroot "$ROOT" dpkg-query -W -f "\${db:Status-Status}" "$1"
}

@test "a user with sudo goes from nothing to ROCm, the group and a kernel that ran" {
    run -0 inside user --dry-run
    run -2 inside user
    [[ $output == *"add --yes"* ]]
    run -1 state_of amdgpu-install
    run -0 --separate-stderr inside user --yes --format json
    [ "$(state_of amdgpu-install) $(state_of rocm)" = "installed installed" ]
    [ "$(<"$ROOT/var/log/amdgpu-install")" = "-y --usecase=rocm --no-dkms" ]
    grep -qx render:x:4242:user "$ROOT/etc/group"
    [ "$(json '[.results[].status, .smoke.status] | join(" ")')" = "confirmed confirmed passed" ]
    [ -z "$(ls -A "$ROOT/tmp")" ]
    run -0 inside user --yes
    [[ $output == *"is already in /opt/rocm-7.2.4"* ]]
}

@test "a truncated package installs nothing, and an installer that fails is a failure" {
    truncate -s -50 "$DEB"
    run -2 inside root --yes
    run -1 state_of amdgpu-install
    publish_installer
    rm "$WWW/apt/rocm.deb"
    run -1 --separate-stderr inside root --yes --format json
    [ "$(json '.results[0].status')" = failed ]
    [ "$(state_of rocm)" != installed ]
}
