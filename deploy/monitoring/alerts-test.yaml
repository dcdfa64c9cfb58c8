# promtool test rules alerts-test.yaml
rule_files: [alerts.yaml]

tests:
  - name: a healthy cluster raises nothing
    interval: 1m
    input_series:
      - {series: 'clusterboost_jobs_total{job="shop", job_name="billing", status="COMPLETED"}', values: 0+1x20}
      - {series: 'clusterboost_jobs_total{job="shop", job_name="billing", status="FAILED"}', values: 3x30}
      - {series: 'clusterboost_takeovers_total{job="shop", job_name="billing"}', values: 0x20}
      - {series: 'leader_elected{job="shop", instance="a"}', values: 1x4 0x15}
      - {series: 'leader_elected{job="shop", instance="b"}', values: 0x4 1x15}
      - {series: 'clusterboost_routine_deadline_seconds{job="shop", routine="night", instance="gone"}', values: 300x2}
      - {series: 'clusterboost_routine_deadline_seconds{job="shop", routine="night", instance="a"}', values: 300x3 86700x16}
      - {series: 'leader_task_overdue_seconds{job="shop", task="nightly"}', values: 5x20}
      - {series: 'cluster_member{job="shop", instance="a"}', values: 0 1x19}
    promql_expr_test:
      - expr: ALERTS{alertstate="firing"}
        eval_time: 20m
        exp_samples: []

  - name: each fault raises its alert
    interval: 1m
    input_series:
      - {series: 'clusterboost_jobs_total{job="shop", job_name="billing", status="FAILED"}', values: 0x4 1x5}
      - {series: 'clusterboost_jobs_total{job="shop", job_name="new", status="FAILED"}', values: _x5 1x5}
      - {series: 'clusterboost_takeovers_total{job="shop", job_name="billing"}', values: 0x4 2x5}
      - {series: 'leader_elected{job="shop", instance="a"}', values: 1x4 0x5}
      - {series: 'clusterboost_routine_deadline_seconds{job="shop", routine="night", instance="gone"}', values: 300x2}
      - {series: 'leader_elected{job="another", instance="c"}', values: 1x10}
      - {series: 'leader_task_overdue_seconds{job="shop", task="nightly"}', values: 0+60x10}
      - {series: 'cluster_member{job="shop", instance="a"}', values: 1x4 0x5}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing", job="shop"})
        eval_time: 10m
        exp_samples:
          - {labels: '{alertname="BatchJobFailed"}', value: 2}
          - {labels: '{alertname="ScheduledRunLate"}', value: 1}
          - {labels: '{alertname="RoutineLate"}', value: 1}
          - {labels: '{alertname="NoLeader"}', value: 1}
          - {labels: '{alertname="WorkTakenOver"}', value: 1}
          - {labels: '{alertname="NodeOutsideCluster"}', value: 1}
