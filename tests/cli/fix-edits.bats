#!/usr/bin/env bats
# An edit changes only its own lines, and `undo` takes only those back.
# shellcheck disable=SC2030,SC2031
load common
load machines
load fix

setup() {
    RULES=$BATS_TEST_TMPDIR/rules
    mkdir -p "$RULES"
}

fix() {
    run --separate-stderr "$ROCDOCTOR" fix --root "$ROOT" --rules "$RULES" --yes --format json "$@"
    [ "$status" -le 1 ]
}

undo() {
    run "-$1" "$ROCDOCTOR" undo --root "$ROOT" --yes "${@:2}"
}

# holds FILE LINE...
holds() {
    printf '%s\n' "${@:2}" | diff - "$1"
}

mint() {
    copy_machine install-mint-codename
    APT=$ROOT/etc/apt
    rm "$APT"/sources.list.d/*
}

@test "correcting AMD's apt source spares the other sources, and the rest of its own line" {
    mint
    put "$APT/sources.list" 'deb http://packages.linuxmint.com wilma main' \
        'deb [signed-by=/etc/wilma.gpg] https://repo.radeon.com/rocm/apt/6.4.1 wilma main'
    put "$APT/sources.list.d/a.sources" 'Types: deb' 'URIs: http://example.org/a' 'Suites: wilma' '' \
        'Types: deb' 'URIs: https://repo.radeon.com/amdgpu/6.4.1/ubuntu' 'Suites: ubuntu'
    fix repo.wrong-release
    holds "$APT/sources.list" 'deb http://packages.linuxmint.com wilma main' \
        'deb [signed-by=/etc/wilma.gpg] https://repo.radeon.com/rocm/apt/6.4.1 noble main'
    holds "$APT/sources.list.d/a.sources" 'Types: deb' 'URIs: http://example.org/a' 'Suites: wilma' '' \
        'Types: deb' 'URIs: https://repo.radeon.com/amdgpu/6.4.1/ubuntu' 'Suites: noble'
}

@test "a stanza that AMD's source shares with another is left to the user" {
    mint
    put "$APT/sources.list.d/a.sources" 'Types: deb' 'Suites: wilma' \
        'URIs: http://example.org/a https://repo.radeon.com/rocm/apt/6.4.1'
    remember
    fix repo.wrong-release
    [ "$(statuses)" = repo.wrong-release=manual ]
    unchanged
}

@test "a file that holds another host's source is not set aside" {
    mint
    put "$APT/sources.list.d/a.list" 'deb-src http://example.org/a wilma main' 'deb https://repo.radeon.com/ noble main'
    fix repo.conflicting
    holds "$APT/sources.list.d/a.list" 'deb-src http://example.org/a wilma main' '# deb https://repo.radeon.com/ noble main'
}

@test "a broken pin is mended without losing the other pins of its file" {
    local firefox=('Package: firefox' 'Pin: origin example.org' 'Pin-Priority: 1000' '')
    copy_machine install-pin-absent
    put "$ROOT/etc/apt/preferences.d/mine" "${firefox[@]}" 'Package: *' 'Pin: release o=repo.radeon.com' 'Pin-Priority: 60'
    fix repo.pin
    holds "$ROOT/etc/apt/preferences.d/mine" "${firefox[@]}" '# Package: *' '# Pin: release o=repo.radeon.com' '# Pin-Priority: 60'
    run --separate-stderr "$ROCDOCTOR" check --root "$ROOT" --format json
    [ "$(json 'any(.findings[]; .id == "repo.pin")')" = false ]
    undo 0
    rm "$ROOT/etc/apt/preferences.d/mine"
    put "$ROOT/etc/apt/preferences.d/rocm-pin-600" "${firefox[@]}"
    fix repo.pin
    holds "$ROOT/etc/apt/preferences.d/rocm-pin-600" "${firefox[@]}"
    grep -q o=repo.radeon.com "$ROOT/etc/apt/preferences.d/rocdoctor-rocm-pin"
}

@test "a continued line of modprobe.d is commented out whole" {
    copy_machine driver-blacklisted
    put "$ROOT/etc/modprobe.d/blacklist-amdgpu.conf" "blacklist \\" ' amdgpu' 'blacklist pcspkr'
    fix driver.blacklisted
    holds "$ROOT/etc/modprobe.d/blacklist-amdgpu.conf" "# blacklist \\" '#  amdgpu' 'blacklist pcspkr'
}

@test "undo keeps what was added to a file since, and its new mode" {
    copy_machine driver-nomodeset
    local grub=$ROOT/etc/default/grub expected=$BATS_TEST_TMPDIR/expected
    { echo '# first' && cat "$grub" && echo GRUB_THEME=a; } >"$expected"
    fix
    sed -i '1i # first' "$grub"
    echo GRUB_THEME=a >>"$grub"
    chmod 600 "$grub"
    undo 0
    diff "$expected" "$grub"
    [ "$(stat -c %a "$grub")" = 600 ]
}

@test "an older fix is taken back when a newer one cannot be, or when it is named" {
    copy_machine healthy-ubuntu
    for name in a b c; do
        rule site.$name 'when = os.id' "fix = write-file /etc/$name" 'content = value=1'
        fix site.$name
    done
    undo 0 site.a
    [[ ! -e $ROOT/etc/a && -e $ROOT/etc/b ]]
    undo 2 site.a
    echo value=2 >"$ROOT/etc/c"
    undo 1
    [ -e "$ROOT/etc/b" ]
    undo 0
    [[ $output == *"passed over"*"rocdoctor undo site.c"* && ! -e $ROOT/etc/b ]]
    echo value=1 >"$ROOT/etc/c"
    undo 0
    [ ! -e "$ROOT/etc/c" ]
}
