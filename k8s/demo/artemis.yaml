apiVersion: v1
kind: Service
metadata:
  name: artemis
spec:
  selector: {app: artemis}
  ports:
    - {name: core, port: 61616}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: artemis
spec:
  serviceName: artemis
  selector:
    matchLabels: {app: artemis}
  template:
    metadata:
      labels: {app: artemis}
    spec:
      enableServiceLinks: false
      securityContext: {fsGroup: 1001}
      containers:
        - name: artemis
          image: apache/activemq-artemis:2.40.0
          env:
            - name: ARTEMIS_USER
              valueFrom:
                secretKeyRef: {name: drover, key: DROVER_BROKER_USER}
            - name: ARTEMIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: drover, key: DROVER_BROKER_PASSWORD}
          readinessProbe:
            tcpSocket: {port: 61616}
          volumeMounts:
            - {name: data, mountPath: /var/lib/artemis-instance}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 2Gi}
