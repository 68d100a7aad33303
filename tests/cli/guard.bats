#!/usr/bin/env bats
# Root never loads or runs what another user controls. Each library and program of ann's only notes
# in /tmp/calls who ran it.
# shellcheck disable=SC2016
load common
load fix
load sim

setup_file() {
    cat >"$BATS_FILE_TMPDIR/mark.c" <<'C'
#include <stdio.h>
#include <unistd.h>
__attribute__((constructor)) static void note(void)
{
    FILE *calls = fopen("/tmp/calls", "a");
    fprintf(calls, "uid %d\n", geteuid());
    fclose(calls);
}
C
    cc -shared -fPIC -o "$BATS_FILE_TMPDIR/mark.so" "$BATS_FILE_TMPDIR/mark.c"
    cc -shared -o "$BATS_FILE_TMPDIR/libamdhip64.so.0" -x c /dev/null
}

setup() {
    make_sandbox
    MARK=$BATS_FILE_TMPDIR/mark.so
    mkdir -p "$ROOT/opt/own" "$ROOT/opt/zluda"
    install -o 1500 "$MARK" "$ANN/mark.so"
    cp "$BATS_FILE_TMPDIR/libamdhip64.so.0" "$ROOT/opt/own"
    zluda
}

# cuinit USER [WORD]...: ZLUDA's proof, which loads /opt/zluda/libcuda.so.1 and needs no GPU. The
# words go before the program.
cuinit() {
    run --separate-stderr as "$@" "$ROCDOCTOR" check --for zluda --format json "${OPTIONS[@]}"
}

proof() {
    json '.proofs[] | "\(.status): \(.message)"'
}

# zluda [LINKER OPTION]...: a library of root's.
zluda() {
    cc -shared -fPIC -o "$ROOT/opt/zluda/libcuda.so.1" "$BATS_FILE_TMPDIR/mark.c" \
        -Wl,--no-as-needed -L"$ROOT/opt/own" -l:libamdhip64.so.0 -Wl,-rpath,/opt/own "$@"
}

is_refused() {
    [[ $(proof) == "skipped: the test was not run as root, because it would use "*"$1"* ]] || { proof; false; }
    [ -z "$(calls)" ]
}

@test "root loads its own library, also from another user's folder and with that user's PATH" {
    cuinit root env -C /home/ann PATH=/home/ann:/usr/bin OLDPWD=/home/ann TMPDIR=/tmp
    [ "$(calls)" = "uid 0" ]
}

@test "a user's library is skipped by root, and loaded as that user with --user, with sudo or alone" {
    chown 1500 "$ROOT/opt/zluda/libcuda.so.1"
    cuinit root
    is_refused "which ann owns (to test it as that user, add --user ann)"
    cuinit ann sudo
    [ "$(calls)" = "uid 1500" ]
    cuinit ann
    [ "$(calls)" = "uid 1500" ]
    OPTIONS=(--user ann)
    cuinit root
    [ "$(calls)" = "uid 1500" ]
}

@test "root's library is skipped where others could replace it" {
    chown 1500 "$ROOT/opt"
    cuinit root
    is_refused "by way of /opt, which ann owns"
    chown 0 "$ROOT/opt"
    chgrp "$RENDER_GID" "$ROOT/opt/zluda"
    chmod 775 "$ROOT/opt/zluda"
    cuinit root
    is_refused "which the group render may change"
    chmod 755 "$ROOT/opt/zluda"
    chmod 666 "$ROOT/opt/zluda/libcuda.so.1"
    cuinit root
    is_refused "which other users may change"
}

@test "a link counts, even one that leads back to root's own file" {
    mv "$ROOT/opt/zluda/libcuda.so.1" "$ROOT/opt/own/mark.so"
    ln -s /opt/own/mark.so "$ANN/link"
    ln -s ../../home/ann/link "$ROOT/opt/zluda/libcuda.so.1"
    cuinit root
    is_refused "by way of /home/ann, which ann owns"
}

@test "a library that root's own needs is stopped before it runs" {
    zluda -L"$ANN" -l:mark.so -Wl,-rpath,/home/ann
    cuinit root
    is_refused "/home/ann/mark.so"
}

@test "a variable that steers the libraries refuses the test, and the working folder is left" {
    cuinit root env HSA_TOOLS_LIB=/home/ann/mark.so
    is_refused "HSA_TOOLS_LIB=/home/ann/mark.so"
    cuinit root env -C /home/ann HSA_TOOLS_LIB=./mark.so
    is_refused "HSA_TOOLS_LIB=./mark.so"
    zluda -L"$ANN" -l:mark.so
    cuinit root env -C /home/ann LD_LIBRARY_PATH=/opt/own:
    [[ $(calls) != *"uid 0"* ]]
}

@test "a program that root's hipcc starts is stopped too" {
    put "$ANN/clang" '#!/bin/sh' 'echo clang >>/tmp/calls'
    chmod 755 "$ANN/clang"
    put "$ROOT/tools/hipcc" '#!/bin/sh' '/home/ann/clang; touch proof'
    chmod 755 "$ROOT/tools/hipcc"
    run --separate-stderr as root "$ROCDOCTOR" check --for hip-build --format json
    is_refused /home/ann/clang
}

@test "a tool comes from root's folders on PATH, without the variables that name a user's files" {
    tool podman 'echo "$PATH ${HOOK-none} $KEPT" >>/tmp/calls' 'exit 1'
    put "$ANN/podman" '#!/bin/sh' 'echo ann >>/tmp/calls'
    chmod 755 "$ANN/podman"
    run -2 as root env PATH=/home/ann:/tools HOOK='--plugin=/home/ann/x' KEPT=/opt/own \
        "$ROCDOCTOR" check --container web --engine podman
    [ "$(calls | tail -n +2)" = "/tools none /opt/own" ]
    run -2 as root env PATH=/home/ann:/opt/own "$ROCDOCTOR" check --container web --engine podman
    [[ $output == *"podman was not run as root, because it would use /home/ann/podman"* ]]
    [ -z "$(calls)" ]
}

@test "--pid of a waiting sudo is judged and tested as the user who started it" {
    put "$ROOT/etc/sudoers" 'ann ALL=(ALL) ALL'
    mkfifo "$ROOT/tmp/password"
    run --separate-stderr as root sh -c '
        setpriv --reuid 1500 --regid 1500 --init-groups env LD_PRELOAD=/home/ann/mark.so \
            sudo -S true <>/tmp/password >/dev/null 2>&1 3>&- &
        until [ "$(cat /proc/$!/comm)" = sudo ]; do sleep 0.05; done
        "$0" check --for zluda --pid $! --format json
        kill -KILL $!' "$ROCDOCTOR"
    [ "$(calls | sort -u)" = "uid 1500" ]
}

@test "rocdoctor itself loads no helper library while a user's libraries are on root's library path" {
    install -o 1500 "$MARK" "$ANN/libmark.so"
    put "$ROOT/opt/own/compose.yml" 'services: {a: {image: b}}'
    run -2 as root env LD_LIBRARY_PATH=/home/ann "$ROCDOCTOR" container /opt/own/compose.yml
    [[ $output == *"root does not load libyaml"*"/home/ann/libmark.so"* ]]
}

@test "the sensors skip a user's rocm-smi" {
    needs_sim
    install -D -o 1500 "$MARK" "$ROOT/opt/rocm/lib/librocm_smi64.so.1"
    run -0 "$BUILD/kfdsim" --gpu gfx1030 "$TOP/tests/support/fix/enter" "$ROOT" root "$ROCDOCTOR" gpus
    [[ $output == *"not run as root"* ]]
    [ -z "$(calls)" ]
}
