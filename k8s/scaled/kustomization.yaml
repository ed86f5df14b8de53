# The base, with its alerts and its autoscaler.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
components:
  - ../monitoring
  - ../autoscaler
