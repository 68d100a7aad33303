#!/usr/bin/env bats
# The cases themselves are in tests/machines.
load common

@test "every built-in rule has a case where it holds, and one where it nearly does" {
    run -0 "$ROCDOCTOR" rules --format json
    run -0 "$TOP/tests/machines/coverage" <<<"$(json '.rules[].id')"
}

@test "a rule without cases is noticed" {
    run -1 "$TOP/tests/machines/coverage" <<<site.untested
    [[ $output == *"site.untested has no case where it holds"* ]]
    [[ $output == *"gpu.none has no rule"* ]]
}
