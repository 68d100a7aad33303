# `releases` and `install` against a real nginx over HTTPS, with packages from dpkg-deb and rpmbuild.
load ../cli/common
load ../support/repo/index

setup() {
    PATH=$PATH:/usr/sbin
    for tool in nginx rpmbuild dpkg-deb; do command -v $tool >/dev/null || skip "needs $tool"; done
    use_index "$BATS_TEST_TMPDIR"
    serve_with_nginx
}

teardown() {
    stop_servers
}

# pack_rpm FILE NAME RELEASE PAYLOAD: packs $TREE.
pack_rpm() {
    put "$WORK/spec" "Name: $2" 'Version: 7.2.2.70202' "Release: $3" 'Summary: a stand-in' \
        'License: MIT' 'BuildArch: noarch' 'AutoReqProv: no' %description %install \
        "cp -a $TREE/. %{buildroot}" %files '/etc/*/*' '/usr/bin/*'
    rm -rf "$WORK/rpm"
    rpmbuild --quiet -bb -D "_topdir $WORK/rpm" -D "_dbpath $WORK/db" -D "_tmppath $WORK" \
        -D "_binary_payload $4" -D '__os_install_post %nil' "$WORK/spec"
    install -D "$WORK"/rpm/RPMS/noarch/*.rpm "$1"
}

@test "file names come from the links, which nginx's listing cuts short in their text" {
    local name=amdgpu-install_7.2.4.70204-1~with+a.long.suffix.that.is.cut_all.deb
    noble
    list 6.4:6.4.60400 latest:6.4.60400 25.35:7.2.70200
    put "$WWW/5.7/ubuntu/jammy/amdgpu-install_5.7.50700-1_all.deb"
    package_tree etc/apt/sources.list.d/rocm.list "deb ${URL}rocm noble main"
    pack_deb "$WWW/30.30.4/ubuntu/noble/$name" amdgpu-install 30.30.4.0.30300400-1.24.04 zstd
    run -0 ask releases --format json
    [ "$(json '[.releases[].rocm] | join(" ")')" = "7.2.4 7.2.0 6.4.0" ]
    [ "$(json '.releases[0].file')" = "$name" ]
    URL=${URL%/} run -0 ask install --dry-run --format json
    [ "$(json '.install.package.sources[]')" = "${URL}rocm noble" ]
}

@test "an .rpm is opened whatever its payload, and a wrong one is refused" {
    local file=$WWW/7.2.2/rhel/9.6/amdgpu-install-7.2.2.70202-1.el9.noarch.rpm
    machine rhel 9.6 ID_LIKE=fedora
    package_tree etc/yum.repos.d/rocm.repo '[rocm]' 'baseurl=https://repo.radeon.com/rocm/el9/7.2.2/main'
    for payload in w9.gzdio w6.xzdio w3.zstdio; do
        pack_rpm "$file" amdgpu-install 1.el9 $payload
        run -0 ask install --dry-run
        [[ $output == *"amdgpu-install 7.2.2.70202-1.el9 adds"*rocm/el9/7.2.2/main*EPEL*"dnf install"* ]]
    done
    truncate -s -40 "$file"
    run -2 ask install --dry-run
    [[ $output == *"not a readable archive"* ]]
    pack_rpm "$file" amdgpu-install 1.el8 w9.gzdio
    run -2 ask install --dry-run
    [[ $output == *"made for Enterprise Linux 8"* ]]
    pack_rpm "$file" other 1.el9 w9.gzdio
    run -2 ask install --dry-run
    [[ $output == *"it is the package other"* ]]
    echo 'mirrorlist=https://mirror.invalid/' >>"$TREE/etc/yum.repos.d/rocm.repo"
    pack_rpm "$file" amdgpu-install 1.el9 w9.gzdio
    run -2 ask install --dry-run
    [[ $output == *"names https://mirror.invalid/"* ]]
}

@test "a payload that declares a huge name does not get the memory for it" {
    local file=$WWW/7.2.2/rhel/9/amdgpu-install-7.2.2.70202-1.el9.noarch.rpm
    machine rhel 9.6 ID_LIKE=fedora
    package_tree etc/yum.repos.d/rocm.repo
    pack_rpm "$file" amdgpu-install 1.el9 w.ufdio
    truncate -s "$(grep -abo -m 1 070701 "$file" | head -n 1 | cut -d: -f1)" "$file"
    { printf '070701%088d20000000%08d' 0 0; head -c 520M /dev/zero; } | zstd -1 >>"$file"
    run -2 /usr/bin/time -o "$WORK/peak" -qf %M "$RELEASE" install --dry-run --root "$MACHINE" --index-url "$URL"
    [[ $output == *"not a readable archive"* ]]
    [ "$(<"$WORK/peak")" -lt 65536 ]
}

@test "SLES takes the package of its service pack" {
    machine sles 15.7 ID_LIKE=suse
    package_tree etc/zypp/rocm.repo '[rocm]' 'baseurl=https://repo.radeon.com/rocm/zyp/7.2.2/main'
    pack_rpm "$WWW/7.2.2/sle/15.7/amdgpu-install-7.2.2.70202-1.noarch.rpm" amdgpu-install 1 w6.xzdio
    run -0 ask install --dry-run
    [[ $output == *sle/15.7*"zypper --non-interactive"* ]]
}

@test "a server that trickles is given up on" {
    noble
    serve --fault trickle
    run -2 ask releases --network-timeout 2
    [[ $output == *"too slow: not complete after 16 s"* ]]
}
