#!/usr/bin/env bats
# `fix --root` and `undo --root` on the made-up machines.
# shellcheck disable=SC2016,SC2030,SC2031
load common
load machines
load fix

setup() {
    RULES=$BATS_TEST_TMPDIR/rules
    mkdir -p "$RULES"
}

want() {
    rule site.a 'when = os.name != "none"' "$@"
}

fix() {
    run --separate-stderr "$ROCDOCTOR" fix site.a --root "$ROOT" --rules "$RULES" --yes --format json "$@"
    [ "$status" -le 1 ]
}

commands() {
    json '.plan[].command // empty | join(" ")'
}

program() {
    put "$ROOT/usr/bin/$1" 'not run'
}

@test "on every faulty machine: a dry run writes nothing, a second fix repeats nothing, undo restores all" {
    local changed=0 name named
    needs_root
    for name in $(machine_names faulty); do
        echo "$name"
        copy_machine "$name"
        remember
        run -0 "$RELEASE" fix --root "$ROOT" "${MACHINE_ARGS[@]}" --dry-run --format json
        unchanged
        read -r -a named <<<"$(json '[.results[].id] | join(" ")')"
        plan=$(json .plan)
        [ "$plan" != '[]' ] || continue
        run "$RELEASE" fix "${named[@]}" --root "$ROOT" "${MACHINE_ARGS[@]}" --yes --format json
        [ "$(json .plan)" = "$plan" ]
        [[ $(statuses) != *=failed* ]]
        once=$(snapshot)
        [ "$once" = "$(cat "$BATS_TEST_TMPDIR/remembered")" ] || changed=$((changed + 1))
        run "$RELEASE" fix "${named[@]}" --root "$ROOT" "${MACHINE_ARGS[@]}" --yes
        [ "$(snapshot)" = "$once" ]
        run -0 "$RELEASE" undo --root "$ROOT" --yes
        unchanged
    done
    [ $changed -ge 20 ]
}

@test "GRUB: the file that is read last gets the parameter, and every file loses one" {
    copy_machine driver-nomodeset
    put "$ROOT/etc/default/grub.d/50-cloud.cfg" "GRUB_CMDLINE_LINUX_DEFAULT='nomodeset ttm.pages_limit=1' # cloud"
    want 'fix = remove-kernel-param nomodeset' 'fix = add-kernel-param iommu=pt' 'fix = add-kernel-param ttm.pages_limit=2'
    fix
    [ "$(statuses) $(commands)" = "site.a=pending update-grub" ]
    grep -qx 'GRUB_CMDLINE_LINUX_DEFAULT="quiet"' "$ROOT/etc/default/grub"
    [ "$(cat "$ROOT/etc/default/grub.d/50-cloud.cfg")" = "GRUB_CMDLINE_LINUX_DEFAULT='iommu=pt ttm.pages_limit=2' # cloud" ]
    run "$ROCDOCTOR" facts --root "$ROOT"
    [[ $output =~ stale[^$'\n']*iommu=pt ]]
}

@test "GRUB: however the variable is written, a shell reads the new parameter" {
    copy_machine healthy-ubuntu
    want 'fix = add-kernel-param iommu=pt'
    for text in '' 'V=' 'V=""' 'V=quiet' $'V="a \\\n b"' 'export V="$V a"' $'V=a\nV="b"' 'if false; then V=a; fi'; do
        printf %s "${text//V/GRUB_CMDLINE_LINUX_DEFAULT}" >"$ROOT/etc/default/grub"
        read_back='. "$0"; echo $GRUB_CMDLINE_LINUX_DEFAULT $1'
        expected=$(sh -c "$read_back" "$ROOT/etc/default/grub" iommu=pt)
        fix
        [ "$(sh -c "$read_back" "$ROOT/etc/default/grub")" = "$expected" ]
    done
}

@test "GRUB: a parameter that comes from another variable is left to the user" {
    copy_machine healthy-ubuntu
    put "$ROOT/etc/default/grub" EXTRA=nomodeset 'GRUB_CMDLINE_LINUX="$EXTRA"'
    want 'fix = remove-kernel-param nomodeset'
    remember
    fix
    [ "$(statuses)" = site.a=manual ]
    unchanged
}

@test "each boot tool is recognised by its files" {
    copy_machine healthy-fedora-needs-no-group
    want 'fix = add-kernel-param iommu=pt'
    fix --dry-run
    [ "$(commands)" = "grubby --update-kernel=ALL --args=iommu=pt" ]

    put "$ROOT/proc/cmdline" 'initrd=\initrd root=/dev/a'
    program sdbootutil
    fix --dry-run
    [ "$(commands)" = "sdbootutil update-all-entries" ]
    [[ $(json '.plan[0].diff') == *$'\n+root=/dev/nvme0n1p2 ro quiet iommu=pt' ]]

    put "$ROOT/etc/kernelstub/configuration" '{"user": {"kernel_options": ["quiet"]}}'
    program kernelstub
    fix --dry-run
    [ "$(commands)" = "kernelstub --add-options iommu=pt" ]

    put "$ROOT/run/ostree-booted"
    program rpm-ostree
    fix --dry-run
    [ "$(commands)" = "rpm-ostree kargs --append-if-missing=iommu=pt" ]

    rm -r "$ROOT/run/ostree-booted" "$ROOT"/etc/kernel*
    fix
    [[ $(statuses) == site.a=manual && $(json '.results[0].todo[0]') == *"does not recognise" ]]

    put "$ROOT/usr/lib/os-release" ID=nixos
    fix
    [[ $(statuses) == site.a=manual && $(json '.results[0].todo[0]') == *boot.kernelParams* ]]
}

@test "the plan rebuilds the initramfs once, after the files and packages, and marks its steps" {
    copy_machine healthy-ubuntu
    want 'fix = rebuild-initramfs {kernel.release}' 'fix = install-package a' 'fix = reboot for a'
    rule site.b 'when = os.name != "none"' 'fix = rebuild-initramfs {kernel.release}' 'fix = load-module amdgpu' \
        'fix = write-file /etc/modprobe.d/b.conf' 'content = options b' 'fix = reboot for b'
    run -0 "$ROCDOCTOR" fix --root "$ROOT" --rules "$RULES" --dry-run
    [[ $output == *"b.conf [needs root]"*"+options b"*"apt-get install"*update-initramfs*"cannot be undone"*modprobe* ]]
    [ "$(grep -c update-initramfs <<<"$output") $(grep -c reboot <<<"$output")" = "1 1" ]
}

@test "a file that is set aside gets a name that its reader passes over" {
    copy_machine healthy-ubuntu
    put "$ROOT/opt/a/libhsa.so.1" a
    put "$ROOT/opt/a/a.list" a
    put "$ROOT/opt/a/a.list.disabled" earlier
    ln -s nowhere "$ROOT/opt/a/link"
    want 'fix = disable-file /opt/a/libhsa.so.1' 'fix = write-file /opt/a/libhsa.so.1' 'link = /b' \
        'fix = disable-file /opt/a/a.list' 'fix = write-file /opt/a/link' 'link = /c'
    remember
    fix
    [ "$(cd "$ROOT/opt/a" && echo * && readlink link libhsa.so.1)" = $'a.list.2.disabled a.list.disabled disabled-libhsa.so.1.disabled libhsa.so.1 link\n/c\n/b' ]
    run -0 "$ROCDOCTOR" undo --root "$ROOT" --yes
    unchanged
}

@test "bytes that are no UTF-8, CRLF and odd names come back exactly" {
    copy_machine healthy-ubuntu
    odd=$ROOT/etc/$'a b%41\n\e\xff$(id)'
    printf 'caf\xe9 %%41\r\n  blacklist amdgpu \r\nlast' >"$odd"
    chmod 640 "$odd"
    ln -s "${odd#"$ROOT"}" "$ROOT/etc/plain"
    want 'fix = edit-file /etc/plain' 'comment-out = blacklist amdgpu'
    remember
    run -0 "$ROCDOCTOR" fix --root "$ROOT" --rules "$RULES" --yes
    [[ $output != *$'\e'* ]]
    [ "$(cat "$odd")" = $'caf\xe9 %41\r\n#   blacklist amdgpu \r\nlast' ]
    run -0 "$ROCDOCTOR" undo --root "$ROOT" --yes
    unchanged
}

@test "no link leads a write or the journal outside the root" {
    copy_machine healthy-ubuntu
    mkdir "$BATS_TEST_TMPDIR/outside"
    ln -s "$BATS_TEST_TMPDIR/outside" "$ROOT/etc/away"
    want 'fix = write-file /etc/away/a' 'content = a' 'fix = write-file /../outside/b' 'content = b'
    fix
    ln -sfn "$BATS_TEST_TMPDIR/outside" "$ROOT/var/lib/rocdoctor"
    run "$ROCDOCTOR" fix --root "$ROOT" --rules "$RULES" --yes
    [ -z "$(ls -A "$BATS_TEST_TMPDIR/outside")" ]
}

@test "a file past the limit is refused by name" {
    copy_machine healthy-ubuntu
    truncate -s 5M "$ROOT/etc/large"
    want 'fix = edit-file /etc/large' 'comment-out = a'
    fix
    [ "$(statuses) $(json '.results[0].detail')" = "site.a=failed /etc/large: larger than the limit of 4 MiB" ]
}

@test "a capture gives a plan, and nothing more" {
    use_machine code-rx6600
    "$ROCDOCTOR" capture --root "$ROOT" "${MACHINE_ARGS[@]}" -o "$BATS_TEST_TMPDIR/a.tar.gz"
    run -0 "$ROCDOCTOR" fix --from "$BATS_TEST_TMPDIR/a.tar.gz" --dry-run
    [[ $output == *"+export HSA_OVERRIDE_GFX_VERSION=10.3.0"* ]]
    run -2 "$ROCDOCTOR" fix --from "$BATS_TEST_TMPDIR/a.tar.gz" --yes
    [[ $output == *"needs --dry-run"* ]]
}

@test "an unknown finding is an error" {
    run -2 "$ROCDOCTOR" fix no.such --dry-run
    [[ $output == *'no finding "no.such"'* ]]
}

stored_journal() {
    ROOT=$BATS_TEST_TMPDIR/root
    JOURNAL=$ROOT/var/lib/rocdoctor
    put "$ROOT/etc/default/grub" 'GRUB_CMDLINE_LINUX_DEFAULT="quiet"'
    put "$ROOT/etc/modprobe.d/a.conf.disabled" 'blacklist amdgpu'
    chmod 644 "$ROOT/etc/default/grub"
    mkdir -p "$JOURNAL"
    cp "$TOP"/tests/support/stored/journal-format-1/* "$JOURNAL"
}

@test "a stored journal of format 1 is still undone" {
    stored_journal
    run -0 "$ROCDOCTOR" undo --root "$ROOT" --yes
    [[ $output == *update-grub* ]]
    [ "$(cat "$ROOT/etc/default/grub" "$ROOT/etc/modprobe.d/a.conf")" = $'GRUB_CMDLINE_LINUX_DEFAULT="quiet nomodeset"\nblacklist amdgpu' ]
    [ ! -e "$JOURNAL" ]
}

@test "a newer, damaged or incomplete journal is refused by name, and nothing is touched" {
    for edit in 'json s/"format": 1/"format": 2/' 'json 20,$d' 'json s/"done"/"what"/' 'contents s/before/b/'; do
        stored_journal
        sed -i "${edit#* }" "$JOURNAL"/*."${edit%% *}"
        remember
        run -2 "$ROCDOCTOR" undo --root "$ROOT" --yes
        [[ $output == *"/var/lib/rocdoctor/"*".${edit%% *}"* ]]
        unchanged
    done
}
