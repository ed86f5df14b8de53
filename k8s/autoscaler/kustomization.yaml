# Needs an adapter that serves Prometheus's max(drover_queued) as the external metric drover_queued.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - autoscaler.yaml
patches:
  # Each apply would set it back.
  - target: {kind: Deployment, name: drover}
    patch: |-
      - op: remove
        path: /spec/replicas
