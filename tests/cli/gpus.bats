#!/usr/bin/env bats
load common
load sim
load hang

# card DEVICE_ID: makes a root with one GPU, and sets ROOT, DEVICE and HWMON.
card() {
    ROOT=$BATS_TEST_TMPDIR/root
    DEVICE=$ROOT/sys/bus/pci/devices/0000:03:00.0
    HWMON=$DEVICE/hwmon/hwmon4
    put "$ROOT/etc/os-release" ID=debian VERSION_ID=12
    put "$DEVICE/vendor" 0x1002
    put "$DEVICE/device" "0x$1"
    put "$DEVICE/class" 0x030000
    put "$DEVICE/uevent" DRIVER=amdgpu PCI_SLOT_NAME=0000:03:00.0
    put "$HWMON/temp1_input" 52500
}

@test "the sensors are read through the real rocm-smi" {
    needs_sim
    compgen -G "$ROCM/lib/librocm_smi64.so*" >/dev/null || skip "this ROCm has no rocm-smi"
    run -0 --separate-stderr sim --gpu gfx1032 --gpu gfx90c "$ROCDOCTOR" gpus --format json
    [ "$(json '.gpus[0] | [.source, .gfx, .temperature_c, .junction_c, .power_w, .shader_clock_mhz,
        .fan_rpm, .load_percent, .vram_bytes] | join(" ")')" = "rocm-smi gfx1032 41 45 17 700 800 3 8573157376" ]
    [ "$(json '.gpus[1] | [.junction_c == null, .missing.junction_c] | join(" ")')" = "true an APU has no junction sensor" ]
}

@test "a rocm-smi that crashes leaves the readings of sysfs" {
    needs_sim
    echo 'void abort(void); __attribute__((constructor)) void start(void) { abort(); }' |
        cc -x c -shared -fPIC -o "$BATS_TEST_TMPDIR/librocm_smi64.so.1" -
    LD_LIBRARY_PATH=$BATS_TEST_TMPDIR run -0 sim --gpu gfx1032 "$ROCDOCTOR" gpus
    [[ $output == *"41 °C"*"Read from sysfs: rocm-smi-lib was ended by signal 6"* ]]
}

@test "under a root the readings come from its sysfs" {
    card 73ff
    put "$HWMON/power1_input" 9087000
    put "$HWMON/pwm1" 51
    run -0 "$ROCDOCTOR" gpus --root "$ROOT" --format json
    [ "$(json '.gpus[0] | [.source, .temperature_c, .power_w, .fan_percent] | join(" ")')" = "sysfs 52.5 9.087 20" ]
}

@test "a missing, damaged or blocking reading is explained" {
    card 73ff
    put "$ROOT/sys/class/dmi/id/chassis_type" 10
    put "$HWMON/fan1_input" 0
    put "$HWMON/temp2_input" hot
    put "$HWMON/temp3_input" 0
    mkfifo "$HWMON/power1_average"
    run -0 timeout 20 "$ROCDOCTOR" gpus --root "$ROOT" --format json
    [ "$(json '.gpus[0] | [.junction_c, .memory_c, .power_w, .fan_rpm] | unique | tojson')" = "[null]" ]
    run -0 "$ROCDOCTOR" gpus --root "$ROOT"
    [[ $output == *"a laptop's fan belongs to its firmware"* && $output != *N/A* ]]
}

@test "without a GPU it says so" {
    put "$BATS_TEST_TMPDIR/etc/os-release" ID=debian
    mkdir -p "$BATS_TEST_TMPDIR/sys/bus/pci/devices"
    run -0 "$ROCDOCTOR" gpus --root "$BATS_TEST_TMPDIR"
    [ "$output" = "There is no AMD GPU." ]
}

@test "a PCI folder that cannot be read is not taken for an empty one" {
    put "$BATS_TEST_TMPDIR/etc/os-release" ID=debian
    put "$BATS_TEST_TMPDIR/sys/bus/pci/devices" "not a folder"
    run -2 "$ROCDOCTOR" gpus --root "$BATS_TEST_TMPDIR"
    [[ $output == *"cannot list the GPUs"*/sys/bus/pci/devices* ]]
}

@test "every command gives up on a file of the GPU's that never answers" {
    card 73ff
    put "$DEVICE/mem_info_vis_vram_total" 0
    hanging_reads vis_vram
    cp "$BATS_TEST_TMPDIR/hang.so" "$ROOT/lib.so"
    local words jobs=()
    for words in gpus 'inspect /lib.so' 'releases --offline --index-url http://127.0.0.1:1/' check; do
        # shellcheck disable=SC2086
        { timeout 60 env LD_PRELOAD="$BATS_TEST_TMPDIR/hang.so" "$ROCDOCTOR" $words --root "$ROOT" || [ $? -le 2 ]; } &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do
        wait "$job"
    done
}
