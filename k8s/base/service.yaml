apiVersion: v1
kind: Service
metadata:
  name: drover
spec:
  selector: {app: drover}
  ports:
    - {name: http, port: 8080, targetPort: http}
