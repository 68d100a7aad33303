#!/usr/bin/env bats
# Each type of action on a live sandbox. The system's tools are stand-ins that note their arguments.
# shellcheck disable=SC2016,SC2030,SC2031
load common
load fix

setup() {
    make_sandbox
    WHO=root
    put "$ROOT/cmdline" 'BOOT_IMAGE=/vmlinuz root=/dev/a'
}

# want [KEY = VALUE]...: a finding that holds until a reboot, with these lines as its fix.
want() {
    rule "${ID-site.a}" 'when = os.name != "none"' "$@" 'fix = reboot now'
}

fix() {
    run --separate-stderr as "$WHO" "$ROCDOCTOR" fix --yes --format json --no-smoke "${@:-site.a}"
    [ "$status" -le 1 ]
}

undo() {
    run "-${1-0}" as "$WHO" "$ROCDOCTOR" undo --yes
}

@test "one transaction installs what several findings want, and undo removes only what was new" {
    put "$ROOT/var/lib/dpkg/status" 'Package: old' 'Status: install ok installed' 'Version: 1'
    tool apt-get
    want 'fix = install-package new' 'fix = install-package old'
    ID=site.b want 'fix = install-package new'
    fix site.a site.b
    [ "$(statuses)" = "site.a=pending site.b=pending" ]
    [[ $(calls) == 'apt-get update
apt-get install --simulate new old
apt-get install --yes --no-remove '*' new old' ]]
    fix site.a site.b
    [ -z "$(calls)" ]
    undo
    [[ $(calls) == 'apt-get remove --simulate '*'=false new
apt-get remove --yes '*'=false new' ]]
}

@test "a transaction that would remove anything else is refused, with each package manager" {
    want 'fix = remove-package stray'
    tool apt-get 'echo "Remv stray [1]"; echo "Remv desktop [1]"'
    tool dnf 'printf "Removing:\n stray x\nRemoving dependent packages:\n desktop x\n\nTransaction Summary\n"; exit 1'
    tool zypper 'printf "The following 2 packages are going to be REMOVED:\n  desktop stray\n"'
    tool pacman 'echo remove:stray; echo remove:desktop'
    for id in debian fedora opensuse-tumbleweed arch; do
        put "$ROOT/etc/os-release" ID=$id
        fix
        [[ $(statuses) == site.a=failed && $(json '.results[0].detail') == *"would also remove desktop" ]]
        [ "$(calls | wc -l)" = 1 ]
    done
}

@test "a package is replaced in one transaction that removes nothing else, and undo reverses it" {
    want 'fix = replace-package old:new'
    tool apt-get 'echo "Remv old [1]"; echo "Remv desktop [1]"'
    fix
    [[ $(json '.results[0].detail') == *"would also remove desktop" && $(calls) != *--yes* ]]
    tool apt-get 'echo "Remv old [1]"'
    fix
    [[ $(calls) == *'apt-get install --yes '*' new old-' ]]
    undo
    [[ $(calls) == *'apt-get install --yes '*' old new-' ]]
}

@test "--yes alone skips a risky fix, and leaves a restart to the user" {
    tool apt-get
    tool systemctl
    want 'fix = remove-package stray'
    ID=site.b want 'fix = set-env A=1' 'file = /etc/systemd/system/a.service.d/gpu.conf' 'fix = restart-service a.service'
    fix --ignore gpu.none
    [ "$(statuses)" = "site.a=manual site.b=pending" ]
    [ "$(calls)" = "systemctl daemon-reload" ]
    [ "$(cat "$ROOT/etc/systemd/system/a.service.d/gpu.conf")" = $'[Service]\nEnvironment="A=1"' ]
    undo
    [ "$(calls)" = "systemctl daemon-reload" ]
    [ ! -e "$ROOT/etc/systemd" ]
    fix site.a site.b
    [[ $(calls) == *'remove --yes '*' stray'*'systemctl restart -- a.service' ]]
}

@test "udev, the loader and sysctl follow their files, and again after undo" {
    for name in udevadm ldconfig sysctl; do
        tool $name
    done
    want 'fix = write-file /etc/udev/rules.d/70-a.rules' 'content = a' 'fix = reload-udev kfd' \
        'fix = refresh-loader a' 'fix = refresh-loader b' \
        'fix = write-file /etc/sysctl.d/a.conf' 'content = kernel.ostype = Other'
    fix
    [ "$(calls | cut -d ' ' -f 1-3 | xargs)" = "sysctl --write kernel.ostype=Other udevadm control --reload udevadm trigger --action=change ldconfig" ]
    undo
    [ "$(calls | cut -d ' ' -f 1-3 | xargs)" = "sysctl --write kernel.ostype=Linux udevadm control --reload udevadm trigger --action=change ldconfig" ]
}

@test "a failing tool takes its finding's files back, and spares other findings" {
    tool ldconfig 'exit 3'
    want 'fix = write-file /etc/new/a.conf' 'content = a' 'fix = refresh-loader a'
    ID=site.b want 'fix = write-file /etc/b.conf' 'content = b'
    WHO=ann
    echo 'Defaults secure_path=/tools:/usr/bin' >>"$ROOT/etc/sudoers"
    fix site.a site.b
    [ "$status $(statuses)" = "1 site.a=failed site.b=pending" ]
    [ "$(json '.results[0].detail')" = "ldconfig exited with status 3" ]
    [ ! -e "$ROOT/etc/new" ]
    [ -e "$ROOT/etc/b.conf" ]
}

@test "a refused password changes nothing" {
    put "$ROOT/etc/sudoers" 'ann ALL=(ALL) ALL'
    want 'fix = write-file /home/ann/a' 'content = a' 'fix = add-to-group ann:render'
    remember -path ./run -prune -o -path ./var -prune -o
    run -1 --separate-stderr as ann setsid -w "$ROCDOCTOR" fix site.a --yes --format json
    [[ $(statuses) == site.a=failed && $(json '.results[0].detail') == *"sudo exited with status 1" ]]
    unchanged -path ./run -prune -o -path ./var -prune -o
}

@test "a full disk leaves the file whole" {
    want 'fix = set-env A=1' 'file = /home/ann/full/rc'
    run -1 --separate-stderr as root sh -c 'mkdir /home/ann/full && mount -t tmpfs -o size=4k none /home/ann/full &&
        cd /home/ann/full && echo old >rc && chown ann: . rc && "$0" fix site.a --yes >&2; status=$?
        ls -A && cat rc && exit $status' "$ROCDOCTOR"
    [ "$output" = $'rc\nold' ]
    # shellcheck disable=SC2154
    [[ $stderr == *"No space left on device"* ]]
}

@test "a read-only file is named and left alone" {
    chmod 444 "$ANN/.bashrc"
    want 'fix = write-file /etc/a' 'content = a' 'fix = set-env A=1' 'file = /home/ann/.bashrc'
    remember
    fix
    [ "$(statuses) $(json '.results[0].detail')" = "site.a=failed /home/ann/.bashrc: the file is read-only" ]
    unchanged
}

@test "without a terminal it refuses; on one it asks" {
    want 'fix = write-file /etc/a' 'content = a'
    remember
    run -2 as root "$ROCDOCTOR" fix site.a </dev/null
    [[ $output == *"+a"*"--yes"* ]]
    run as root script -qec "$ROCDOCTOR fix site.a" /dev/null <<<n
    [[ $output == *"Apply these steps?"*"Nothing was changed"* ]]
    unchanged
    run as root script -qec "$ROCDOCTOR fix site.a" /dev/null <<<y
    [ -e "$ROOT/etc/a" ]
    run -2 as root "$ROCDOCTOR" undo </dev/null
    [ -e "$ROOT/etc/a" ]
}

@test "one fix runs at a time" {
    tool ldconfig "$ROCDOCTOR undo --yes >/tmp/second 2>&1; true"
    want 'fix = refresh-loader a'
    fix
    grep -q "another rocdoctor is changing this machine" "$ROOT/tmp/second"
}

@test "after Ctrl-C the next run says what was done, and fix starts again" {
    tool ldconfig 'kill -INT $PPID'
    want 'fix = write-file /etc/a' 'content = a' 'fix = refresh-loader a'
    run -130 as root env --default-signal=INT "$ROCDOCTOR" fix site.a --yes
    run as root "$ROCDOCTOR" check --no-smoke
    [[ $output == *interrupted*"done     write /etc/a"*"started  refresh"* ]]
    tool ldconfig
    fix
    [ "$(statuses) $(json '.plan | length')" = "site.a=pending 2" ]
    undo
    [ ! -e "$ROOT/etc/a" ]
    [ ! -e "$ROOT/var/lib/rocdoctor" ]
}

@test "undo refuses a line that was changed since, and goes on once it is put back" {
    want 'fix = write-file /etc/a' 'content = a=1' 'fix = write-file /etc/b' 'content = b'
    fix
    echo a=2 >"$ROOT/etc/a"
    undo 1
    [[ $output == *"/etc/a: it was changed since"* ]]
    [ "$(cat "$ROOT"/etc/[ab] | xargs)" = "a=2 b" ]
    echo a=1 >"$ROOT/etc/a"
    undo
    [ ! -e "$ROOT/etc/a" ]
}

@test "a user's file keeps a group that the user is not in" {
    chown 1500:0 "$ANN/.bashrc"
    want 'fix = write-file /home/ann/.bashrc' 'content = A=1'
    remember -path ./run -prune -o
    WHO=ann
    fix
    [ "$(statuses) $(stat -c %u:%g "$ANN/.bashrc") $(cat "$ANN/.bashrc")" = "site.a=pending 1500:0 A=1" ]
    undo
    unchanged -path ./run -prune -o
}

@test "a command with two roles runs once, and the old initramfs is kept" {
    tool mkinitcpio
    put "$RULES/tools.ini" '[boot-tool mkinitcpio]' 'update = /tools/mkinitcpio -P' \
        '[initramfs-tool update-initramfs]' 'rebuild = /tools/mkinitcpio -P' 'images = /boot/initramfs-linux.img'
    put "$ROOT/etc/kernel/cmdline" root=/dev/a
    put "$ROOT/boot/initramfs-linux.img" old
    want 'fix = add-kernel-param iommu=pt' 'fix = rebuild-initramfs {kernel.release}'
    fix
    [ "$(calls)" = "mkinitcpio -P" ]
    [ "$(cat "$ROOT/boot/rocdoctor-old-initramfs-linux.img")" = old ]
}

@test "deactivate restores what activate replaced, in sh, fish and conda" {
    as ann python3 -m venv --without-pip venv
    want 'fix = set-env A=new' 'file = /home/ann/venv/bin/activate' \
        'fix = set-env A=new' 'file = /home/ann/conda/etc/conda/activate.d/a.sh'
    [ ! -x /usr/bin/fish ] || ID=site.b want 'fix = set-env A=new' 'file = /home/ann/venv/bin/activate.fish'
    WHO=ann
    fix --ignore gpu.none
    for old in -uA A=old; do
        expected="new $(env $old printenv A || echo none)"
        [ "$(as ann env $old sh -c '. venv/bin/activate; printenv A; deactivate; printenv A || echo none' | xargs)" = "$expected" ]
        [ "$(as ann env $old sh -c 'for d in activate deactivate; do . conda/etc/conda/$d.d/a.sh; printenv A || echo none; done' | xargs)" = "$expected" ]
        [ ! -x /usr/bin/fish ] ||
            [ "$(as ann env $old fish -c 'source venv/bin/activate.fish; printenv A; deactivate; printenv A; or echo none' | xargs)" = "$expected" ]
    done
}

@test "an odd user name stays one argument" {
    name='x -$(id);"o'
    echo "$name:x:1501:1501::/home/ann:/bin/bash" >>"$ROOT/etc/passwd"
    tool usermod 'printf "[%s]" "$@" >/tmp/words'
    want 'fix = add-to-group {user.name}:render'
    fix site.a --user="$name"
    [ "$(cat "$ROOT/tmp/words")" = "[--append][--groups][render][--][$name]" ]
}

@test "root does not follow a user's link to a file of its own" {
    put "$ROOT/etc/precious" precious
    as ann ln -sf /etc/precious .bashrc
    want 'fix = set-env A=1' 'file = /home/ann/.bashrc'
    fix
    [ "$(statuses) $(cat "$ROOT/etc/precious")" = "site.a=manual precious" ]
}

@test "root never replays a user's journal, nor one that others may write" {
    want 'fix = write-file /home/ann/a' 'content = a'
    WHO=ann fix
    run -0 as ann sudo HOME=/home/ann "$ROCDOCTOR" undo --yes
    [[ $output == *"no fix to take back"* && -e $ANN/a ]]
    cp -a "$ANN/.local/state/rocdoctor" "$ROOT/var/lib"
    undo 2
    [[ $output == *"others than root may write it"* && -e $ANN/a ]]
}

@test "the elevated command refuses users, and requests that are no runs" {
    run -2 as ann "$ROCDOCTOR" elevated apply <<<'{}'
    for request in '' '[]' '{"run":{"format":1,"id":"../a"}}'; do
        run -2 as root "$ROCDOCTOR" elevated apply <<<"$request"
        [[ $output == *damaged* ]]
    done
    [ ! -e "$ROOT/var/lib/rocdoctor" ]
}

@test "one unknown package does not stop the others, under sudo too" {
    tool apt-get 'case "$*" in *nosuch*) echo "E: Unable to locate package nosuch" >&2; exit 100 ;; esac'
    echo 'Defaults secure_path=/tools:/usr/bin' >>"$ROOT/etc/sudoers"
    want 'fix = install-package nosuch' 'fix = install-package one'
    ID=site.b want 'fix = install-package two'
    WHO=ann
    fix site.a site.b
    [ "$(statuses)" = "site.a=failed site.b=pending" ]
    [[ $(json '.results[0].detail') == *"nosuch: "*"Unable to locate"* ]]
    [[ $(calls) == *'--force-confold one two' ]]
    undo
    [[ $(calls) == *'--yes '*'=false one two' ]]
}

@test "an installed package that has lost a file is reinstalled" {
    put "$ROOT/var/lib/dpkg/status" 'Package: old' 'Status: install ok installed' 'Version: 1'
    put "$ROOT/var/lib/dpkg/info/old.list" /opt/old/lib/libold.so
    tool apt-get
    want 'fix = install-package old'
    fix
    [[ $(calls) == *'apt-get install --reinstall --yes '*' old' ]]
}

@test "zypper's informative exit statuses are no failures" {
    put "$ROOT/etc/os-release" ID=opensuse-tumbleweed
    want 'fix = install-package a'
    tool zypper 'exit 104'
    fix
    [ "$(statuses)" = site.a=failed ]
    tool zypper 'exit 106'
    fix
    [ "$(statuses)" = site.a=pending ]
}

@test "a package is put back where the one that was to take its place cannot be had" {
    tool apt-get 'case "$*" in *--simulate*absent*) exit 100 ;; esac'
    want 'fix = remove-package old' 'fix = install-package absent'
    ID=site.b want 'fix = install-package other'
    fix site.a site.b
    [ "$(statuses)" = "site.a=failed site.b=failed" ]
    [[ $(calls) == *'apt-get remove --yes '*' old'*'apt-get install --yes '*' old' ]]
}

@test "a replacement that leaves its finding in place is taken back" {
    tool apt-get
    rule site.a 'when = os.name != "none"' 'fix = replace-package old:new'
    fix
    [ "$(statuses)" = site.a=rolled-back ]
    [[ $(calls) == *'apt-get install --yes '*' new old-'*'apt-get install --yes '*' old new-' ]]
}

@test "verify judges the container engine that the fix was for" {
    put "$ROOT/boot_id" one
    rule site.a 'when = engine.name == "podman"' 'fix = write-file /etc/a' 'content = a' 'fix = reboot now'
    tool podman
    fix site.a --engine podman
    [ "$(statuses)" = site.a=pending ]
    put "$ROOT/boot_id" two
    run -1 as root "$ROCDOCTOR" verify --format json
    [ "$(json '.results[0].detail')" = "the finding still holds after the reboot" ]
}

@test "real apt puts a package file's sources in place of those that were edited or deleted" {
    command -v apt-get >/dev/null || skip "needs apt"
    local tree=$BATS_TEST_TMPDIR/tree version
    mkdir -p "$ROOT"/var/{lib/dpkg/{info,updates},lib/apt/lists/partial,cache/apt/archives/partial,log/apt} "$ROOT/etc/apt"
    : >"$ROOT/var/lib/dpkg/status"
    put "$tree/DEBIAN/conffiles" /etc/edited.list /etc/deleted.list
    want 'fix = install-package /tmp/sources.deb'
    for version in 1 2 2; do
        put "$tree/DEBIAN/control" 'Package: sources' "Version: $version" 'Architecture: all' 'Maintainer: none' 'Description: none'
        put "$tree/etc/edited.list" "release $version"
        put "$tree/etc/deleted.list" "release $version"
        dpkg-deb --root-owner-group -b "$tree" "$ROOT/tmp/sources.deb"
        rm -rf "$ROOT/var/lib/rocdoctor"
        fix
        [ "$(cat "$ROOT"/etc/{edited,deleted}.list)" = "release $version"$'\n'"release $version" ]
        rm "$ROOT/etc/deleted.list"
        [ "$version" != 1 ] || echo mine >"$ROOT/etc/edited.list"
    done
    [ "$(cat "$ROOT/etc/edited.list.dpkg-old")" = mine ]
}

@test "each step of a variable names the file that it changes" {
    WHO=ann
    want 'fix = set-env A=1'
    fix site.a --dry-run
    [ "$(json '[.plan[].summary] | join(", ")')" = 'set A=1 in /home/ann/.bashrc, set A=1 in /home/ann/.profile' ]
}

@test "what dpkg left unfinished is finished first, and only where something is to be installed" {
    put "$ROOT/var/lib/dpkg/status" 'Package: editor' 'Status: install ok unpacked' 'Version: 1'
    put "$ROOT/var/lib/dpkg/updates/0007"
    tool apt-get
    tool dpkg 'exit 1'
    want 'fix = install-package new'
    ID=site.b want 'fix = write-file /etc/b' 'content = b'
    fix site.b
    [ -z "$(calls)" ]
    fix site.a
    [[ $(statuses) == site.a=pending && $output == *"finish installing editor"* ]]
    [[ $(calls) == 'apt-get update
dpkg '*' --configure --pending
apt-get install --fix-broken --yes --no-remove '*'
apt-get install --simulate new
apt-get install --yes '*' new' ]]
    undo
    [[ $(calls) == *'apt-get remove --yes '*' new' ]]
}
