load ../cli/common

@test "the portable file runs check in a root that has only the C library" {
    needs_root
    grep -q bookworm /etc/os-release || skip "it is built on Debian 12"
    local root=$BATS_TEST_TMPDIR/root
    env -u MAKEFLAGS make -s -C "$TOP" -o build/rocdoctor portable
    install -D "$BUILD/portable/rocdoctor" "$root/rocdoctor"
    for library in $(ldd "$root/rocdoctor" | grep -Eo '/[^ ]*/(libc\.|libm\.|ld-linux)[^ ]*'); do
        install -D "$library" "$root$library"
    done
    mkdir "$root/proc"
    run --separate-stderr unshare -m --mount-proc=/proc --root "$root" /rocdoctor check --format json
    [[ $status -lt 2 && $(json .schema) == 1 && $(json '.gpus | length') == 0 ]]
}
