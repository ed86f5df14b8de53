apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: drover
spec:
  groups:
    - name: drover
      rules:
        # Every instance gives the same figures, so each rule takes their maximum.
        - alert: DroverTaskNotSucceeded
          expr: |
            max by (namespace, task) (drover_last_success_timestamp_seconds)
              < max by (namespace, task) (drover_last_firing_timestamp_seconds)
            unless max by (namespace, task) (changes(drover_last_success_timestamp_seconds[1h])) > 0
          # As long as the slowest scheduled task may take.
          for: 1h
          labels: {severity: warning}
          annotations:
            summary: "{{ $labels.task }} has not succeeded since its schedule started it."
            description: "See its last runs with: drover runs --task {{ $labels.task }}"
        - alert: DroverTriggerFailing
          expr: max by (namespace, task) (drover_triggers_failing) > 0
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: "A trigger of {{ $labels.task }} is failing."
            description: GET /api/triggers says why.
        - alert: DroverRunsWaiting
          expr: max by (namespace) (drover_queued) > 20
          for: 30m
          labels: {severity: warning}
          annotations:
            summary: "{{ $value }} runs are queued."
            description: "See them with: drover runs --status queued"
        - alert: DroverDown
          expr: absent(drover_queued)
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: No instance of Drover answers, so no schedule fires.
