# The made-up machines of tests/machines. Load this after common.
# shellcheck disable=SC2034
MACHINES=$BUILD/machines

# use_machine NAME: sets ROOT to that machine's tree, which must not be changed, and the array
# MACHINE_ARGS to the arguments that its case gives to `check`.
use_machine() {
    local row
    needs_root
    ROOT=$MACHINES/$1
    row=$(grep -s "^$1 " "$MACHINES/list") || row=$("$TOP/tests/machines/score" --build-only "$1") || return
    [ -n "$row" ] || skip "cannot make device nodes"
    read -r -a MACHINE_ARGS <<<"$row"
    MACHINE_ARGS=("${MACHINE_ARGS[@]:2}")
}

# copy_machine NAME: the same, but ROOT is a copy that this test may change.
copy_machine() {
    local copy=$BATS_TEST_TMPDIR/$1
    use_machine "$1"
    rm -rf "$copy"
    cp -a "$ROOT" "$copy"
    ROOT=$copy
}

# machine_names [faulty|healthy]: prints the names of the sample, one a line.
machine_names() {
    awk -v kind="${1-}" 'kind == "" || $2 == kind { print $1 }' "$MACHINES/list"
}
