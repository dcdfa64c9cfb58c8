# Prometheus's own label "job" stands for one application here, so scrape each application under a job of its own.
groups:
  - name: cluster-boost
    rules:
      - alert: BatchJobFailed
        # The second line catches a counter that appears with the first failure.
        expr: >-
          sum by (job, job_name) (increase(clusterboost_jobs_total{status="FAILED"}[15m]) > 0
          or (clusterboost_jobs_total{status="FAILED"} unless clusterboost_jobs_total offset 15m) > 0)
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.job_name }} has failed"
          description: The dashboard of {{ $labels.job }} shows why, and restarts it from its checkpoints.

      - alert: RoutineLate
        # The last deadline that any node has shown stays in view, so this also fires when all nodes are down.
        expr: time() - max by (job, routine) (last_over_time(clusterboost_routine_deadline_seconds[7d])) > 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.routine }} is past its deadline"
          description: The dashboard of {{ $labels.job }} shows what it waits for. If that does not answer, no node is up.

      - alert: ScheduledRunLate
        expr: max by (job, task) (leader_task_overdue_seconds) > 60
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.task }} is late"
          description: Its last run may hang, or the leader of {{ $labels.job }} cannot reach its store.

      - alert: NoLeader
        expr: sum by (job) (leader_elected) == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.job }} has no leader"
          description: No schedule fires. Check that the nodes reach their database or ZooKeeper.

      - alert: WorkTakenOver
        expr: sum by (job, job_name) (increase(clusterboost_takeovers_total[15m])) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.job_name }} has lost a node"
          description: Other nodes have taken over its work. Look for a node that was killed or stalled.

      - alert: NodeOutsideCluster
        expr: cluster_member == 0
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} is outside its cluster"
          description: Its health indicator "cluster" says why.
