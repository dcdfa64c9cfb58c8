# Copies a table every night. It is suspended until you have put in your own tables.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: cluster-load
spec:
  suspend: true
  schedule: "0 2 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 4
      # Wrong arguments will not get better.
      podFailurePolicy:
        rules:
          - action: FailJob
            onExitCodes:
              operator: In
              values: [2]
      template:
        metadata:
          labels:
            app.kubernetes.io/name: cluster-load
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false
          terminationGracePeriodSeconds: 60
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: cluster-load
              image: cluster-load
              # Each night is a run of its own, and a retry of it resumes from its checkpoints.
              args: [copy, from=movies, to=movies_archive, run=$(JOB_NAME)]
              env:
                - name: JOB_NAME
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.labels['job-name']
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
              resources:
                requests:
                  cpu: "1"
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
