load ../cli/common

@test "Debian's rocRAND has the targets whose names are in its bytes, loose or in a wheel" {
    command -v apt-get >/dev/null || skip "needs apt"
    unpacked=$BUILD/rocrand
    cd "$BATS_TEST_TMPDIR"
    if [ ! -d "$unpacked" ]; then
        apt-get -qq -o APT::Sandbox::User="$(id -un)" download librocrand1 ||
            skip "apt has no librocrand1"
        dpkg-deb -x librocrand1_*.deb files
        mv files "$unpacked"
    fi
    library=$(find "$unpacked" -type f -name 'librocrand.so.*')
    expected=$(grep -aoP 'hipv4-amdgcn-amd-amdhsa--\Kgfx[0-9a-f]+(:[a-z]+[+-])*' "$library" | sort -u)
    [ -n "$expected" ] || skip "its bundles are compressed, so there is nothing to compare with"
    zip -q1 -j rocrand.whl "$library"
    for path in "$library" "$unpacked" rocrand.whl; do
        run -0 "$ROCDOCTOR" inspect --format json "$path"
        [ "$(json '.targets[]' | sort)" = "$expected" ]
    done
}
