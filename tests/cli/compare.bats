#!/usr/bin/env bats
load common
load machines
load captures

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    capture_machine healthy-ubuntu good.tar.gz
}

@test "two machines that differ only in name and PCI address are alike" {
    edit_capture good.tar.gz other.tar.gz facts '.gpu.records[0] += {id: "0000:44:00.0", pci: "0000:44:00.0"}'
    run -0 "$ROCDOCTOR" compare good.tar.gz other.tar.gz
    [[ $output == *"They are alike"* ]]
}

@test "differences come by likely cause, and what is unknown comes last" {
    edit_capture good.tar.gz later.tar.gz facts '
        .variable.records += [{id: "x", name: "HSA_XNACK", value: "", file: null, line: null, "@links": {user: 0}}] |
        .os.records[0].glibc = "2.40" | .rocm.records[0].version = "6.4.2" | .gpu.records[0].mec_firmware = 7 |
        .driver.records[0].version = "6.12.12" | .kernel.records[0].release = "6.14.0-99" |
        .system.records[0].rdma = {unknown: "not allowed"}'
    run -0 "$ROCDOCTOR" compare good.tar.gz later.tar.gz --format json
    [ "$(json '[.differences[].area] | join(" ")')" = "kernel driver firmware ROCm libraries environment hardware" ]
    [ "$(json '.differences[5] | [.name, .before, .after] | tojson')" = '["HSA_XNACK",null,""]' ]
    run -0 "$ROCDOCTOR" compare good.tar.gz later.tar.gz
    [[ $output == *"Linux: 6.14.0-37-generic -> 6.14.0-99"*"HSA_XNACK: none -> empty"* ]]
}

@test "the area of a finding that came or went goes first" {
    copy_machine healthy-ubuntu
    give_variable ROCR_VISIBLE_DEVICES=7
    "$ROCDOCTOR" capture --root "$ROOT" -o hidden.tar.gz
    edit_capture hidden.tar.gz bad.tar.gz facts '.kernel.records[0].release = "6.14.0-99"'
    run -1 "$ROCDOCTOR" compare good.tar.gz bad.tar.gz --format json
    [ "$(json '[.differences[0, 1].name, .new_findings[0].id] | join(" ")')" = "ROCR_VISIBLE_DEVICES Linux env.devices-hidden" ]
    run -1 "$ROCDOCTOR" compare bad.tar.gz good.tar.gz
    [[ $output == *"ROCR_VISIBLE_DEVICES: 7 -> none"*"Only in the first"*env.devices-hidden* ]]
    run -0 "$ROCDOCTOR" compare good.tar.gz bad.tar.gz --ignore env.devices-hidden
}

@test "records that a capture lacks are unknown, not gone" {
    edit_capture good.tar.gz old.tar.gz facts 'del(.installed)'
    run -0 "$ROCDOCTOR" compare good.tar.gz old.tar.gz --format json
    [ "$(json '[.differences[].after] | unique | tojson')" = '["unknown"]' ]
}

@test "many are grouped, an outlier is set against its nearest group, and bad ones are counted" {
    mkdir all
    capture_machine healthy-eight-mi300x all/big1.tar.gz
    for n in 2 3; do cp all/big1.tar.gz "all/big$n.tar.gz"; done
    for n in 1 2 3 4; do cp good.tar.gz "all/desk$n.tar.gz"; done
    edit_capture all/big1.tar.gz all/odd.tar.gz facts '.gpu.records[5].mec_firmware = 7'
    capture_machine driver-blacklisted all/down.tar.gz --label 'rack 9'
    head -c 500 good.tar.gz >all/cut.tar.gz

    run -1 "$ROCDOCTOR" compare all missing.tar.gz --format json
    [ "$(json '[.schema, .captures, (.skipped | length)] | tojson')" = '[1,9,2]' ]
    [ "$(json '[.groups[] | [(.members | length), .outlier]] | tojson')" = '[[4,false],[3,false],[1,true],[1,true]]' ]
    [ "$(json '.groups[2] | .members[0].label + " " + .findings[0].id')" = "rack 9 driver.blacklisted" ]
    [ "$(json '.groups[3] | [.baseline, .differences[].after] | tojson')" = '[1,"2700, 7"]' ]
    run -1 "$ROCDOCTOR" compare all/*
    [[ $output == "9 captures in 4 groups; 2 outliers; 1 skipped."*"desk1, desk2"*"all/cut.tar.gz: the file is truncated" ]]
}

@test "of two captures both are needed" {
    put bad.tar.gz hello
    run -2 "$ROCDOCTOR" compare good.tar.gz bad.tar.gz
    [[ $output == *"bad.tar.gz: not a rocdoctor capture"* ]]
    run -2 "$ROCDOCTOR" compare good.tar.gz
    [[ $output == *"two or more"* ]]
    run -2 "$ROCDOCTOR" compare bad.tar.gz bad.tar.gz bad.tar.gz
    [[ $output == *"none of the 3"* ]]
}

@test "a site adds what to compare, and a bad line is named" {
    edit_capture good.tar.gz less.tar.gz facts '.system.records[0].ram = 17179869184'
    put rules/site.ini '[compare memory]' 'size = system.ram: main memory'
    run -0 "$ROCDOCTOR" compare good.tar.gz less.tar.gz --rules rules
    [[ $output == *"main memory: 32 GiB -> 16 GiB"* ]]
    put rules/site.ini '[compare memory]' 'size = system.rom: main memory'
    run -2 "$ROCDOCTOR" compare good.tar.gz less.tar.gz --rules rules
    [[ $output == *'site.ini:2: unknown fact "system.rom"'* ]]
}
