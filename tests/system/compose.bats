#!/usr/bin/env bats
# A project's review must equal that of the one flat file which Docker Compose makes of it.
load ../cli/common
load ../cli/machines

# Debian 12's docker-compose is version 1, which knows no `include`.
setup() {
    local own=$BUILD/compose
    if [ -n "${COMPOSE-}" ]; then
        CONFIG=("$COMPOSE" config)
    elif docker compose version &>/dev/null; then
        CONFIG=(docker compose config)
    elif [ -x "$own/bin/docker-compose" ] || micromamba create -q -y -p "$own" -c conda-forge docker-compose; then
        CONFIG=("$own/bin/docker-compose" config)
    else
        skip "needs Docker Compose 2.24 or later, or micromamba to install it"
    fi
    use_machine code-cuda-wheel
}

review() {
    "$ROCDOCTOR" container --root "$ROOT" --format json "$1" |
        jq '(.containers | sort_by(.name)[] | del(.place)), .not_checked,
            (.findings | map([.id, .title, (.evidence[] | scan("is set to [^ ]*"))] | join(" | ")) | sort)'
}

@test "generated projects get the review of their docker compose config" {
    local count=${PROJECTS:-40} compared=0 folder flat=$BATS_TEST_TMPDIR/flat.yaml different=()
    "$BATS_TEST_DIRNAME/compose-projects" "$BATS_TEST_TMPDIR/projects" "$count"
    for folder in "$BATS_TEST_TMPDIR"/projects/*; do
        (cd "$folder" && "${CONFIG[@]}" 2>/dev/null >"$flat") || continue
        diff <(review "$flat") <(review "$folder") || different+=("${folder##*/}")
        compared=$((compared + 1))
    done
    echo "compared $compared; different: ${different[*]}"
    [ "${#different[@]}" = 0 ]
    [ "$compared" -gt $((count * 3 / 4)) ]
}
