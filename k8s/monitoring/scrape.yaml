apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: drover
spec:
  selector:
    matchLabels: {app: drover}
  podMetricsEndpoints:
    - port: http
      path: /q/metrics
      authorization:
        credentials: {name: drover, key: DROVER_TOKEN_VIEWER}
