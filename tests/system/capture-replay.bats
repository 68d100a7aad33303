#!/usr/bin/env bats
load ../cli/common
load ../cli/machines

@test "every machine's capture replays to the same findings" {
    needs_root
    cd "$BATS_TEST_TMPDIR"
    local name count=0
    while read -r name _ options; do
        # shellcheck disable=SC2086 # the options are several words
        set -- --root "$MACHINES/$name" $options
        "$RELEASE" capture "$@" -o capture.tar.gz >/dev/null
        echo "$name" | tee -a direct >>replayed
        "$RELEASE" check "$@" --format json >>direct || echo "status $?" >>direct
        "$RELEASE" check --from capture.tar.gz --format json >>replayed || echo "status $?" >>replayed
        count=$((count + 1))
    done <"$MACHINES/list"
    [ "$count" -gt 0 ] || skip "cannot make device nodes"
    sed -i -E 's/GPU-([0-9a-f]{4,}|redacted(-[0-9]+)?)/GPU-/g' direct replayed
    diff -U 12 direct replayed
}
