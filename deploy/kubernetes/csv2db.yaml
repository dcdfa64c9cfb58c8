apiVersion: v1
kind: Service
metadata:
  name: csv2db
spec:
  selector:
    app.kubernetes.io/name: csv2db
  ports:
    - name: http
      port: 8080
      targetPort: http
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: csv2db
spec:
  replicas: 3
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: csv2db
  template:
    metadata:
      labels:
        app.kubernetes.io/name: csv2db
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8081"
        prometheus.io/path: /actuator/prometheus
    spec:
      automountServiceAccountToken: false
      # Their variables, such as CSV2DB_PORT, would be read as settings.
      enableServiceLinks: false
      # Time to finish requests, to hand over a running job, and to hand over repository entries.
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: csv2db
      containers:
        - name: csv2db
          image: csv2db
          env:
            - name: SPRING_PROFILES_ACTIVE
              value: cluster
            - name: CLUSTER_NODENAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: CLUSTER_ADDRESS
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: CLUSTER_SECRET
              valueFrom:
                secretKeyRef:
                  name: csv2db
                  key: cluster-secret
            - name: SPRING_DATASOURCE_URL
              value: jdbc:postgresql://postgresql/sampledb
            - name: SPRING_DATASOURCE_USERNAME
              value: csv2db
            - name: SPRING_DATASOURCE_PASSWORD
              valueFrom:
                secretKeyRef:
                  name: csv2db
                  key: database-password
            - name: CSV2DB_OPERATORPASSWORD
              valueFrom:
                secretKeyRef:
                  name: csv2db
                  key: operator-password
            - name: CSV2DB_READERPASSWORD
              valueFrom:
                secretKeyRef:
                  name: csv2db
                  key: reader-password
          ports:
            - name: http
              containerPort: 8080
            - name: management
              containerPort: 8081
            - name: discovery
              containerPort: 47500
            - name: communication
              containerPort: 47100
          startupProbe:
            httpGet:
              path: /actuator/health/liveness
              port: management
            periodSeconds: 2
            failureThreshold: 90
          # Neither probe asks about the cluster or the database: a node heals by itself, and a restart would not help.
          livenessProbe:
            httpGet:
              path: /actuator/health/liveness
              port: management
            timeoutSeconds: 5
          readinessProbe:
            httpGet:
              path: /actuator/health/readiness
              port: management
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            preStop:
              exec:
                # Until the service has stopped sending requests.
                command: [sleep, "5"]
          # No CPU limit: a throttled JVM misses its heartbeats.
          resources:
            requests:
              cpu: 500m
              memory: 1Gi
            limits:
              memory: 1Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: tmp
          emptyDir: {}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: csv2db
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: csv2db
