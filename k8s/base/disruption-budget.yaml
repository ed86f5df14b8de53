apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: drover
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: drover}
