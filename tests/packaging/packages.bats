# Builds the packages, each from scratch, which takes longer than CI has: `make test-packages`.
load ../cli/common

setup() {
    cd "$TOP" || return
    unset MAKEFLAGS
}

@test "the .deb passes lintian, and its program runs" {
    make -s deb
    lintian --fail-on error,warning build/deb/*.changes
    dpkg-deb -x build/deb/rocdoctor_*.deb "$BATS_TEST_TMPDIR"
    "$BATS_TEST_TMPDIR/usr/bin/rocdoctor" rules --lint
}

@test "the rpm spec builds" {
    # Debian's rpm knows nothing of the packages that are installed.
    make -s rpm RPM_FLAGS=--nodeps
    rpm -qpl build/rpm/RPMS/*/rocdoctor-[0-9]*.rpm | grep -qx /usr/bin/rocdoctor
}

@test "the PKGBUILD's functions build and package" {
    make -s dist
    tar -xzf build/dist/*.tar.gz -C "$BATS_TEST_TMPDIR"
    cd "$BATS_TEST_TMPDIR"
    CFLAGS=-O0 pkgdir=$PWD/pkg bash -ec ". '$BUILD/dist/PKGBUILD'; build; check; package"
    [ -x pkg/usr/bin/rocdoctor ]
}
