#!/usr/bin/env bats
load common
load machines
load captures

@test "code in kpack archives is not called missing where a variable names other archives" {
    copy_machine healthy-ubuntu
    cd "$BATS_TEST_TMPDIR"
    printf '\x81\xb2kpack_search_paths\x91\xb8%s' .kpack/a_@GFXARCH@.kpack >marker
    echo 'int a;' | cc -x c -shared -nostdlib -o plain.so - -x none -Wl,--no-as-needed "$ROOT"/opt/rocm-*/lib/libamdhip64.so.6
    objcopy --add-section .rocm_kpack_ref=marker plain.so "$ROOT/opt/app.so"
    put "$ROOT/opt/.kpack/a_gfx942.kpack"
    run -1 "$ROCDOCTOR" check --root "$ROOT" --app /opt/app.so --format json
    [ "$(json '.findings[0].id')" = code.missing ]
    give_variable ROCM_KPACK_PATH_PREFIX=/srv/mine.kpack
    run -0 "$ROCDOCTOR" check --root "$ROOT" --app /opt/app.so --format json
    [[ $(json '.not_checked[] | select(.id == "code.missing") | .reason') == ROCM_KPACK_PATH_PREFIX* ]]
}
