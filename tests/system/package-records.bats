#!/usr/bin/env bats
# A made-up machine's rocBLAS, packed and installed by real rpm, and by libarchive as makepkg does.
# shellcheck disable=SC2030,SC2031
load ../cli/common
load ../cli/machines

# Prints the package and the first evidence of each package.damaged.
damage() {
    "$ROCDOCTOR" check --root "$ROOT" --format json |
        jq -r '.findings[] | select(.id == "package.damaged") | "\(.subject): \(.evidence[0])"' | tee /dev/stderr
}

# The files are sound; one for this GPU is resized; it is deleted; one for another GPU is deleted.
damages_are_told() {
    local file
    file=$(find "$ROOT" -path '*rocblas/library/*' -name "*lazy_$1.dat")
    [ -z "$(damage)" ]
    find "$ROOT" -path '*rocblas/library/*' -name '*gfx90a*' -delete
    [ -z "$(damage)" ]
    echo more >>"$file"
    [ "$(damage)" = "rocblas: ${file#"$ROOT"} is not what the package installed." ]
    rm "$file"
    [ "$(damage)" = "rocblas: ${file#"$ROOT"} is gone." ]
}

@test "rpm's record gives sizes, owners and the time of the install" {
    command -v rpmbuild >/dev/null || skip "needs rpmbuild"
    needs_root
    copy_machine healthy-fedora-needs-no-group
    local gfx spec=$BATS_TEST_TMPDIR/a.spec
    gfx=$("$ROCDOCTOR" check --root "$ROOT" --format json | jq -r '.gpus[0].gfx')
    put "$spec" 'Name: rocblas' 'Version: 6.4.2' 'Release: 1' 'Summary: a' 'License: MIT' 'AutoReqProv: no' \
        '%define __os_install_post %{nil}' '%define _build_id_links none' '%description' '%install' \
        'mkdir -p %{buildroot}/usr/lib64' "cp -a $ROOT/usr/lib64/{,lib}rocblas* %{buildroot}/usr/lib64" '%files' '/usr/lib64/*'
    rpmbuild -bb --quiet --define "_topdir $BATS_TEST_TMPDIR/rpm" --define '_buildshell /bin/bash' "$spec"
    rm -r "$ROOT/usr/lib/sysimage/rpm"
    rpm --root "$ROOT" --dbpath /usr/lib/sysimage/rpm -i --nodeps --force "$BATS_TEST_TMPDIR"/rpm/RPMS/*/*.rpm
    run -0 --separate-stderr "$ROCDOCTOR" changes --root "$ROOT" --since 1d --format json
    [ "$(json '.changes[] | select(.source == "rpm") | .name + " " + .to')" = "rocblas 6.4.2-1" ]
    damages_are_told "$gfx"
    : >"$(realpath "$ROOT"/usr/lib64/librocblas.so.?)"
    [[ $(damage) == "rocblas: /usr/lib64/librocblas.so."*" is empty." ]]
}

@test "pacman's record gives sizes" {
    command -v bsdtar >/dev/null || skip "needs bsdtar"
    copy_machine healthy-arch
    local gfx record=("$ROOT"/var/lib/pacman/local/rocblas-*)
    gfx=$("$ROCDOCTOR" check --root "$ROOT" --format json | jq -r '.gpus[0].gfx')
    bsdtar -czf "${record[0]}/mtree" --format=mtree --options='!all,use-set,type,uid,gid,mode,time,size,sha256,link' \
        -C "$ROOT" ./opt/rocm/lib/rocblas
    damages_are_told "$gfx"
}
