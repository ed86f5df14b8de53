# For a cluster with the Prometheus Operator. The secret drover must have DROVER_TOKEN_VIEWER.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - scrape.yaml
  - alerts.yaml
