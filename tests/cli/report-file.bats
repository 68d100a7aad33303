#!/usr/bin/env bats
load common
load machines

@test "root follows its own link to a report or a capture, and not another user's" {
    use_machine healthy-ubuntu
    cd "$BATS_TEST_TMPDIR"
    put precious kept
    ln -s precious link
    chown -h 12345 link
    run -2 "$ROCDOCTOR" check --root "$ROOT" --report link
    [[ $output == *"link: it leads through a link that another user made"* ]]
    run -2 "$ROCDOCTOR" capture --root "$ROOT" -o link
    [ "$(cat precious)" = kept ]
    chown -h 0 link
    run -0 "$ROCDOCTOR" check --root "$ROOT" --report link
    grep -q GPU precious
}
