# Enough to try the application. In production, give the name "postgresql" to a database that is backed up.
apiVersion: v1
kind: Service
metadata:
  name: postgresql
spec:
  selector:
    app.kubernetes.io/name: postgresql
  ports:
    - name: postgresql
      port: 5432
      targetPort: postgresql
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: postgresql
spec:
  serviceName: postgresql
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: postgresql
  template:
    metadata:
      labels:
        app.kubernetes.io/name: postgresql
    spec:
      automountServiceAccountToken: false
      # No user id is named: the image runs under the one that OpenShift assigns, and elsewhere drops root by itself.
      containers:
        - name: postgresql
          image: postgres:17
          env:
            - name: POSTGRES_DB
              value: sampledb
            - name: POSTGRES_USER
              value: csv2db
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef:
                  name: csv2db
                  key: database-password
            # A folder of its own, as the volume's root belongs to another user.
            - name: PGDATA
              value: /var/lib/postgresql/data/cluster
          ports:
            - name: postgresql
              containerPort: 5432
          readinessProbe:
            exec:
              command: [pg_isready, --host=localhost, --username=csv2db, --dbname=sampledb]
          resources:
            requests:
              cpu: 250m
              memory: 512Mi
            limits:
              memory: 1Gi
          volumeMounts:
            - name: data
              mountPath: /var/lib/postgresql/data
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 5Gi
