#!/usr/bin/env bats
# Kills `fix` and `undo`, or fails their call, at each change to a file in turn.
load ../cli/common
load ../cli/fix

CALLS=(write renameat unlinkat mkdirat symlinkat)

setup() {
    strace -qq -o /dev/null true 2>/dev/null || skip "needs strace"
    ROOT=$BATS_TEST_TMPDIR/root
    RULES=$BATS_TEST_TMPDIR/rules
    put "$ROOT/etc/os-release" ID=debian
    put "$ROOT/etc/edited" one two
    put "$ROOT/etc/moved" moved
    mkdir -p "$ROOT/var/lib/rocdoctor" # an empty folder may outlive a kill
    rule site.a 'when = os.name != "none"' 'fix = edit-file /etc/edited' 'comment-out = one' \
        'fix = disable-file /etc/moved' 'fix = write-file /etc/new/link' 'link = /etc/edited'
    FIX=("$RELEASE" fix site.a --root "$ROOT" --rules "$RULES" --yes)
    UNDO=("$RELEASE" undo --root "$ROOT" --yes)
    remember -path ./var -prune -o
}

# disturb FAULT CALL NUMBER COMMAND...: false once the command makes fewer such calls.
disturb() {
    local log=$BATS_TEST_TMPDIR/strace
    echo "$1 at $2 $3"
    strace -qq -o "$log" -e "trace=$2" -e "inject=$2:$1:when=$3" "${@:4}" >/dev/null 2>&1 || true
    [[ $(<"$log") == *INJECTED* || $(<"$log") == *SIGKILL* ]]
}

whole() {
    [[ $(<"$ROOT/etc/edited") == ?("# ")$'one\ntwo' ]]
    [ "$(cat "$ROOT"/etc/moved*)" = moved ]
}

restored() {
    "${UNDO[@]}" >/dev/null
    unchanged -path ./var -prune -o
}

# each FAULT COMMAND...: runs PREPARE, then the command with the fault at one call after another.
each() {
    local call number count=0
    for call in "${CALLS[@]}"; do
        for ((number = 1; ; number++, count++)); do
            $PREPARE
            disturb "$1" "$call" $number "${@:2}" || break
            whole
            restored
        done
        restored
    done
    [ $count -ge 20 ]
}

apply() {
    "${FIX[@]}" >/dev/null || [ $? = 1 ]
}

@test "a kill at any write of fix loses nothing" {
    PREPARE=true each signal=KILL "${FIX[@]}"
}

@test "a full disk at any write of fix loses nothing" {
    CALLS=(write fsync mkdirat symlinkat)
    PREPARE=true each error=ENOSPC "${FIX[@]}"
}

@test "a kill at any write of undo loses nothing" {
    PREPARE=apply each signal=KILL "${UNDO[@]}"
}
