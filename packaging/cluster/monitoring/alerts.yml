# Prometheus alert rules for the metrics of rocdoctor-metrics.timer. Name this file in rule_files.
groups:
  - name: rocdoctor
    rules:
      - alert: RocdoctorError
        expr: rocdoctor_finding{severity="error", caused_by=""} == 1
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }}: {{ $labels.id }} at {{ $labels.subject }}"
          description: Run `rocdoctor check` there for the evidence and the fix.

      - alert: RocdoctorWarning
        expr: rocdoctor_finding{severity="warning", caused_by=""} == 1
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }}: {{ $labels.id }} at {{ $labels.subject }}"
          description: Run `rocdoctor check` there for the evidence and the fix.

      - alert: RocdoctorCorrectedErrorsGrowing
        expr: increase(rocdoctor_gpu_ecc_corrected_total[1h]) > 100
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }}: the GPU at {{ $labels.pci }} keeps correcting errors"

      # AMD's RDC has the same limit.
      - alert: RocdoctorPcieReplays
        expr: rate(rocdoctor_gpu_pcie_replays_total[10m]) * 60 > 8
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }}: the GPU at {{ $labels.pci }} repeats over 8 PCIe packets a minute"

      - alert: RocdoctorCannotCheck
        expr: rocdoctor_check_success == 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }}: rocdoctor could not run; see journalctl -u rocdoctor-metrics"

      # node_exporter keeps serving an old file, as when the driver hangs the check.
      - alert: RocdoctorStale
        expr: time() - rocdoctor_check_timestamp_seconds > 600
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }}: no check has ended for ten minutes; the GPU driver may hang"
