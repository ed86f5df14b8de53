apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: drover-files
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 20Gi}
