#!/usr/bin/env bats
# Input past a limit is refused within a cap on memory and CPU time. The sanitizer cannot run under
# such a cap, so these use the release build.
load common
load machines

capped() {
    prlimit --as=$((128 << 20)) --cpu=5 "$RELEASE" "$@"
}

# repeated COUNT TEXT
repeated() {
    yes "$2" | head -n "$1" | tr -d '\n'
}

@test "an enormous file of the machine is named as not checked" {
    for file in /etc/modprobe.d/a.conf /etc/apt/sources.list.d/rocm.list /etc/apt/preferences.d/rocm-pin-600 \
        /var/lib/dpkg/status /dev/kmsg /proc/cmdline /etc/ld.so.cache; do
        copy_machine driver-nomodeset
        truncate -s 64G "$ROOT$file"
        run --separate-stderr capped check --root "$ROOT" --format json
        echo "$file"
        [ "$status" -le 1 ]
        [[ $(json '.not_checked[].reason') == *"$file"* ]]
    done
}

@test "an enormous or bottomless file of the user's exits 2 with its name" {
    cd "$BATS_TEST_TMPDIR"
    mkdir huge deep
    truncate -s 64G huge/a.ini compose.yaml Dockerfile capture.tar.gz
    { printf '[site.a]\nwhen = true and\n' && yes '  not not not not not not not not' | head -n 100; } >deep/a.ini
    { printf 'services: ' && repeated 100000 '['; } >deep.yaml
    for words in 'rules --rules huge' 'rules --rules deep' 'container compose.yaml' 'container deep.yaml' \
        'container Dockerfile' 'check --from capture.tar.gz'; do
        # shellcheck disable=SC2086
        run -2 capped $words
        [[ $output == *"${words##* }"* ]]
    done
}
