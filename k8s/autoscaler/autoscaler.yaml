apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: drover
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: drover}
  minReplicas: 2
  # Each pod may open some 60 connections to the database.
  maxReplicas: 6
  metrics:
    - type: External
      external:
        metric: {name: drover_queued}
        target: {type: AverageValue, averageValue: "2"}
  behavior:
    # A pod that goes hands its runs over, and they read their input again.
    scaleDown:
      stabilizationWindowSeconds: 900
      policies: [{type: Pods, value: 1, periodSeconds: 300}]
