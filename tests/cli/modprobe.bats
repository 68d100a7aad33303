#!/usr/bin/env bats
# rocdoctor's reading of modprobe.d, held against the real modprobe.
load common

setup() {
    PATH=$PATH:/usr/sbin:/sbin
    command -v modprobe >/dev/null || skip "needs modprobe"
    ROOT=$BATS_TEST_TMPDIR/root
    CONF=$ROOT/etc/modprobe.d/gpu.conf
    put "$ROOT/etc/os-release" ID=debian VERSION_ID=12
    put "$ROOT/proc/cmdline" ro
    put "$ROOT/proc/sys/kernel/osrelease" 6.1.0
    put "$CONF"
    # Two modules that are real enough for depmod. amdgpu needs the other one.
    local modules=$ROOT/lib/modules/6.1.0
    put "$ROOT/lib/firmware/amdgpu/gc_11_0_0_me.bin"
    put "$modules/modules.order"
    put "$modules/modules.builtin"
    mkdir "$modules/kernel"
    echo 'int needed; const char name[] __attribute__((section("__ksymtab_strings"))) = "needed";' |
        cc -x c -c -o "$modules/gpu-sched.ko" -
    echo 'extern int needed; int *use = &needed;
        const char info[] __attribute__((section(".modinfo"))) = "alias=pci:v00001002d*";' |
        cc -x c -c -o "$modules/kernel/amdgpu.ko" -
    cc -x c -c -o "$modules/other.ko" /dev/null
    depmod -b "$ROOT" 6.1.0 2>/dev/null
    local device=$ROOT/sys/bus/pci/devices/0000:03:00.0
    MODALIAS=pci:v00001002d0000744Csv00001DA2sd0000471Ebc03sc00i00
    put "$device/uevent" PCI_CLASS=30000 PCI_ID=1002:744C
    put "$device/modalias" $MODALIAS
}

dry_modprobe() {
    modprobe --dry-run --verbose -C "$ROOT/etc/modprobe.d" -d "$ROOT" -S 6.1.0 "$@" 2>/dev/null
}

# Whether both modules would be inserted, by udev at boot and by hand.
modprobe_loads() {
    local name
    for name in "$MODALIAS" amdgpu; do
        [ "$(dry_modprobe --use-blacklist "$name" | grep -cE '^insmod .*/(amdgpu|gpu-sched).ko|^install .* -i amdgpu')" = 2 ] || return
    done
}

@test "amdgpu counts as blocked exactly where modprobe would not load it" {
    local blocked=0 form
    for form in '' 'blacklist amdgpu' ' \tblacklist\tamdgpu  # why' 'blacklist \\\n amdgpu' 'black\\\nlist amd\\gpu' \
        '# a comment \\\nblacklist amdgpu' ' # blacklist amdgpu' 'blacklist other amdgpu' 'blacklist amd*' \
        'blacklist amdgpu\r' '\xef\xbb\xbfblacklist amdgpu' 'Blacklist amdgpu' 'blacklist "amdgpu"' \
        'blacklist gpu_sched' 'install amdgpu' 'install amdgpu /bin/false' 'install amd[a-h]* /bin/true' \
        'install amdgpu modprobe other' 'install gpu-sched /bin/false' 'install other /bin/false' \
        'install amdgpu modprobe -i amdgpu\ninstall amdgpu /bin/false' \
        'install amdgpu /bin/false\ninstall amdgpu modprobe -i amdgpu' \
        'install amdgpu /bin/false\nsoftdep amdgpu pre: other' 'remove amdgpu /bin/false' \
        'alias amdgpu off' 'alias amd* other' 'alias other amdgpu' 'alias amdgpu' 'alias pci:v00001002d* off' \
        'alias pci:v000010DEd* off' 'options amdgpu modeset=0'; do
        printf '%b\n' "$form" >"$CONF"
        echo "$form"
        run "$ROCDOCTOR" check --root "$ROOT" --format json
        if modprobe_loads; then
            [ "$(json '.findings[0].id')" = driver.not-loaded ]
        else
            [ "$(json '.findings[0].id')" = driver.blacklisted ]
            blocked=$((blocked + 1))
        fi
    done
    [ "$blocked" = 12 ]
}

@test "the options are those that modprobe -c lists" {
    put "$CONF" "options amdgpu a=1 \\" '  b=2 # c=3' 'options amd\gpu d=4' 'options amd* e=5' 'options other f=6'
    put "$ROOT/etc/modprobe.d/early.conf" 'options amdgpu g=7'
    put "$ROOT/etc/modprobe.d/old.conf.bak" 'options amdgpu h=8'
    put "$ROOT/etc/modprobe.d/folder.conf/inner.conf" 'options amdgpu i=9'
    run "$ROCDOCTOR" check --root "$ROOT" --format json
    [ "$(json '.findings[0].evidence[]' | grep -o '[a-z]=[0-9]')" = \
        "$(dry_modprobe -c | grep '^options amdgpu ' | grep -o '\b[a-z]=[0-9]')" ]
    [[ $(json '.not_checked[].reason') != *folder.conf* ]]
}
