apiVersion: v1
kind: Service
metadata:
  name: mariadb
spec:
  selector: {app: mariadb}
  ports:
    - {name: sql, port: 3306}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: mariadb
spec:
  serviceName: mariadb
  selector:
    matchLabels: {app: mariadb}
  template:
    metadata:
      labels: {app: mariadb}
    spec:
      enableServiceLinks: false
      containers:
        - name: mariadb
          image: mariadb:10.11
          env:
            - {name: MARIADB_RANDOM_ROOT_PASSWORD, value: "1"}
            - {name: MARIADB_DATABASE, value: drover}
            - name: MARIADB_USER
              valueFrom:
                secretKeyRef: {name: drover, key: DROVER_DB_USER}
            - name: MARIADB_PASSWORD
              valueFrom:
                secretKeyRef: {name: drover, key: DROVER_DB_PASSWORD}
          readinessProbe:
            tcpSocket: {port: 3306}
          volumeMounts:
            - {name: data, mountPath: /var/lib/mysql}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
