#!/usr/bin/env bats
# `fix` on a real Debian: GRUB in a VM, and apt and update-initramfs in a copy of its files.
# shellcheck disable=SC2016,SC2034
load ../cli/common
load ../cli/machines
load ../cli/fix

VM=$BUILD/vm

setup() {
    needs_root
    [ -e "$VM/disk" ] || skip "no VM image: it needs mmdebstrap and QEMU"
    cd "$BATS_TEST_TMPDIR" || return
}

# boot LINE...: boots through GRUB, runs the lines, and prints the console. The VM has no AMD GPU, so
# the PCI bus of a made-up machine, whose GPU has no driver, stands in for its own.
boot() {
    put share/scenario 'cp /mnt/rocdoctor /usr/bin' 'mount --bind /mnt/sys /sys' \
        'echo "command line: $(cat /proc/cmdline)"' "$@"
    mke2fs -q -F -t ext4 -d share share.disk 64M
    timeout 600 qemu-system-x86_64 -accel tcg -m 512 -nic none -display none -monitor none -serial stdio \
        -no-reboot -drive file=disk,if=virtio -drive file=share.disk,format=raw,if=virtio </dev/null | tr -d '\r'
}

@test "fix removes nomodeset with real GRUB, and undo brings the old line back" {
    use_machine driver-nomodeset
    mkdir share
    cp -a "$ROOT/sys" "$RELEASE" share
    qemu-img create -q -f qcow2 -b "$VM/disk" -F raw disk

    run -0 boot 'rocdoctor fix driver.nomodeset --yes'
    old=$(grep -a -o 'command line: .*' <<<"$output")
    [[ $old == *" quiet nomodeset" && $output == *"pending "*driver.nomodeset* ]]

    run -0 boot 'rocdoctor verify' 'rocdoctor undo --yes'
    [ "$(grep -a -o 'command line: .*' <<<"$output")" = "${old% nomodeset}" ]
    [[ $output == *"the finding is gone"*"The fix was taken back"* ]]

    run -0 boot
    [ "$(grep -a -o 'command line: .*' <<<"$output")" = "$old" ]
}

copy_debian() {
    unshare -m true 2>/dev/null || skip "needs mount namespaces"
    ROOT=$PWD/root
    RULES=$ROOT/etc/rocdoctor/rules.d
    cp -a "$VM/root" "$RELEASE" .
    mv rocdoctor root/usr/bin
    : >root/etc/apt/sources.list
}

inside() {
    unshare -mn sh -c 'mount --rbind /proc root/proc && mount --rbind /dev root/dev && exec chroot root env -i PATH=/usr/bin "$@"' sh "$@"
}

# package NAME [CONTROL LINE]...: adds it to a repository in /repository.
package() {
    put "$1/DEBIAN/control" "Package: $1" 'Version: 1' 'Architecture: all' 'Maintainer: none' 'Description: test' "${@:2}"
    mkdir -p root/repository
    dpkg-deb -b "$1" root/repository >/dev/null
    (cd root/repository && dpkg-scanpackages . >Packages 2>/dev/null)
    put root/etc/apt/sources.list 'deb [trusted=yes] file:/repository ./'
}

@test "real apt installs and removes, and is refused where it would remove more" {
    copy_debian
    package wanted
    package clashing 'Conflicts: busybox'
    rule site.install 'when = os.name != "none"' 'fix = install-package wanted' 'fix = reboot now'
    rule site.clash 'when = os.name != "none"' 'fix = install-package clashing'
    rule site.remove 'when = os.name != "none"' 'fix = remove-package initramfs-tools'

    run --separate-stderr inside rocdoctor fix site.install --yes --format json
    [ "$(statuses)" = site.install=pending ]
    inside dpkg -s wanted
    run -0 inside rocdoctor undo --yes
    run -1 inside dpkg -s wanted

    run -1 inside rocdoctor fix site.clash --yes
    [[ $output == *"apt would also remove busybox"* ]]
    run -1 inside rocdoctor fix site.remove --yes
    [[ $output == *"apt would also remove linux-image"* ]]
    inside dpkg -s busybox initramfs-tools
}

@test "real update-initramfs takes the edited file in, and the old image is kept" {
    copy_debian
    kernel=$(ls root/usr/lib/modules)
    old=$(cksum <"root/boot/initrd.img-$kernel")
    rule site.a 'when = os.name != "none"' 'fix = write-file /etc/modprobe.d/new.conf' 'content = options a b=1' \
        "fix = rebuild-initramfs $kernel" 'fix = reboot now'
    run --separate-stderr inside rocdoctor fix site.a --yes --format json
    [ "$(statuses)" = site.a=pending ]
    inside lsinitramfs "/boot/initrd.img-$kernel" | grep new.conf
    [ "$(cksum <"root/boot/rocdoctor-old-initrd.img-$kernel")" = "$old" ]

    # A rebuild that fails half way is replaced by the copy.
    working=$(cksum <"root/boot/initrd.img-$kernel")
    put root/usr/sbin/update-initramfs '#!/bin/sh' ": >/boot/initrd.img-$kernel" 'exit 1'
    rule site.b 'when = os.name != "none"' "fix = rebuild-initramfs $kernel"
    run -1 inside rocdoctor fix site.b --yes
    [ "$(cksum <"root/boot/initrd.img-$kernel")" = "$working" ]
}
