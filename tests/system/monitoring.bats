#!/usr/bin/env bats
# The metrics and alert rules, against Debian's real node_exporter and promtool.
load ../cli/common
load ../cli/machines

MONITORING=$TOP/packaging/cluster/monitoring

setup() {
    PATH=$BUILD/prometheus/usr/bin:$PATH
    command -v promtool >/dev/null || skip "needs apt, to unpack promtool"
    cd "$BATS_TEST_TMPDIR" || return
}

@test "promtool accepts the metrics of sound, faulty and oddly named GPUs, and of a failed check" {
    for name in health-partitions-share-a-finding health-lost-without-a-word-in-the-log healthy-power-capped; do
        copy_machine $name
        printf 'a"b\\c\e\xff\nd\n' >"$ROOT/sys/bus/pci/devices/0000:03:00.0/product_name"
        run "$ROCDOCTOR" check --root "$ROOT" --format prometheus --report gpu.prom
        grep -q '^rocdoctor_check_success 1$' gpu.prom
        promtool check metrics <gpu.prom
    done
    run -2 "$ROCDOCTOR" check --root nowhere --format prometheus --report gpu.prom
    grep -q '^rocdoctor_check_success 0$' gpu.prom
    promtool check metrics <gpu.prom
}

@test "the alert rules fire when they should, on metrics that exist" {
    promtool check rules "$MONITORING/alerts.yml"
    promtool test rules "$TOP/tests/support/prometheus/alerts-test.yml"
    use_machine health-partitions-share-a-finding
    run -1 "$ROCDOCTOR" check --root "$ROOT" --format prometheus
    grep -o 'rocdoctor_[a-z_]*' "$MONITORING/alerts.yml" | while read -r metric; do
        grep -q "^${metric}[ {]" <<<"$output"
    done
}

@test "node_exporter serves every series of a partitioned node" {
    unshare -npf true || skip "needs namespaces"
    use_machine health-partitions-share-a-finding
    mkdir metrics
    run -1 "$ROCDOCTOR" check --root "$ROOT" --format prometheus --report metrics/rocdoctor.prom
    [ "$(stat -c %a metrics/rocdoctor.prom)" = 644 ]
    unshare -npf --mount-proc --kill-child sh -c 'ip link set lo up
        prometheus-node-exporter --web.listen-address=127.0.0.1:9100 --collector.disable-defaults \
            --collector.textfile --collector.textfile.directory=metrics 2>log &
        curl -sS --noproxy "*" --retry 20 --retry-delay 1 --retry-connrefused http://127.0.0.1:9100/metrics >served'
    grep -qx 'node_textfile_scrape_error 0' served
    grep -qx 'rocdoctor_gpu_ecc_uncorrectable_total{pci="0000:07:00.0"} 1' served
    [ "$(grep -c ^rocdoctor_ served)" = "$(grep -c ^rocdoctor_ metrics/rocdoctor.prom)" ]
    run -1 grep level=error log
}

@test "systemd accepts the timer and its service" {
    command -v systemd-analyze >/dev/null || skip "needs systemd"
    sed "s|^ExecStart=rocdoctor|ExecStart=$RELEASE|" "$MONITORING/rocdoctor-metrics.service" >rocdoctor-metrics.service
    cp "$MONITORING/rocdoctor-metrics.timer" .
    run -0 systemd-analyze verify --man=no ./rocdoctor-metrics.service ./rocdoctor-metrics.timer
    [[ $output != *rocdoctor* ]]
}
