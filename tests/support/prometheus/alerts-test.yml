# For `promtool test rules`.
rule_files: [../../../packaging/cluster/monitoring/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - series: rocdoctor_finding{instance="n1", id="gpu.lost", subject="a", severity="error", caused_by=""}
        values: 1x30
      - series: rocdoctor_finding{instance="n1", id="smoke.failed", subject="a", severity="error", caused_by="gpu.lost"}
        values: 1x30
      - series: rocdoctor_finding{instance="n1", id="gpu.too-hot", subject="b", severity="warning", caused_by=""}
        values: 1x30
      - series: rocdoctor_gpu_ecc_corrected_total{instance="n1", pci="a"}
        values: 0+10x30
      - series: rocdoctor_gpu_ecc_corrected_total{instance="n1", pci="b"}
        values: 900x30
      - series: rocdoctor_gpu_pcie_replays_total{instance="n1", pci="a"}
        values: 0+20x30
      - series: rocdoctor_gpu_pcie_replays_total{instance="n1", pci="b"}
        values: 0+2x30
      - series: rocdoctor_check_success{instance="n1"}
        values: 1x30
      - series: rocdoctor_check_success{instance="n2"}
        values: 0x30
      - series: rocdoctor_check_timestamp_seconds{instance="n1"}
        values: 0+60x30
      - series: rocdoctor_check_timestamp_seconds{instance="n3"}
        values: 0x30
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 2m
        exp_samples:
          - {labels: '{alertname="RocdoctorError"}', value: 1}
      - expr: count by (alertname, instance, id, pci) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="RocdoctorError", instance="n1", id="gpu.lost"}', value: 1}
          - {labels: '{alertname="RocdoctorWarning", instance="n1", id="gpu.too-hot"}', value: 1}
          - {labels: '{alertname="RocdoctorCorrectedErrorsGrowing", instance="n1", pci="a"}', value: 1}
          - {labels: '{alertname="RocdoctorPcieReplays", instance="n1", pci="a"}', value: 1}
          - {labels: '{alertname="RocdoctorCannotCheck", instance="n2"}', value: 1}
          - {labels: '{alertname="RocdoctorStale", instance="n3"}', value: 1}
