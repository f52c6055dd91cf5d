# For promtool test rules, beside a copy of alerts.yaml. The project "bad" trips every rule once, and "good" none.
rule_files: [alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="stackgate", instance="a"}', values: 1x40}
      - {series: 'up{job="stackgate", instance="b"}', values: 0x40}
      - {series: 'stackgate_project_healthy{project="good"}', values: 1x40}
      - {series: 'stackgate_project_healthy{project="bad", instance="a"}', values: 1x40}
      - {series: 'stackgate_project_healthy{project="bad", instance="b"}', values: 0x40}
      - {series: 'stackgate_mirror_age_seconds{project="good"}', values: 15x40}
      - {series: 'stackgate_mirror_age_seconds{project="bad"}', values: 0+60x40}
      - {series: 'stackgate_census_age_seconds{project="good"}', values: 15x40}
      - {series: 'stackgate_census_age_seconds{project="bad"}', values: 0+60x40}
      - {series: 'stackgate_operations_total{project="good", outcome="refused"}', values: 0+50x40}
      - {series: 'stackgate_operations_total{project="good", outcome="failed"}', values: 0+1x40}
      - {series: 'stackgate_operations_total{project="bad", outcome="committed"}', values: 0+3x40}
      - {series: 'stackgate_operations_total{project="bad", outcome="failed"}', values: 0+1x40}
      - {series: 'stackgate_operation_duration_seconds_bucket{project="good", le="1.0"}', values: 0+9x40}
      - {series: 'stackgate_operation_duration_seconds_bucket{project="good", le="+Inf"}', values: 0+9x40}
      - {series: 'stackgate_operation_duration_seconds_bucket{project="bad", le="10.0"}', values: 0+5x40}
      - {series: 'stackgate_operation_duration_seconds_bucket{project="bad", le="30.0"}', values: 0+9x40}
      - {series: 'stackgate_operation_duration_seconds_bucket{project="bad", le="+Inf"}', values: 0+9x40}
      - {series: 'stackgate_notifications_total{project="good", receiver="chat", result="retried"}', values: 0+1x40}
      - {series: 'stackgate_notifications_total{project="good", receiver="chat", result="lost"}', values: 3x40}
      - {series: 'stackgate_notifications_total{project="bad", receiver="chat", result="lost"}', values: 0x20 1x20}
      - {series: 'stackgate_units_failed{project="good", environment="prod"}', values: 0x34 1x6}
      - {series: 'stackgate_units_failed{project="bad", environment="prod", instance="a"}', values: 1x40}
      - {series: 'stackgate_units_failed{project="bad", environment="prod", instance="b"}', values: 1x40}
      - {series: 'stackgate_checks_failed{project="good", environment="prod"}', values: 0x37 1x3}
      - {series: 'stackgate_checks_failed{project="bad", environment="prod"}', values: 1x40}
      - {series: 'stackgate_units_drifted{project="good", environment="prod"}', values: 0x40}
      - {series: 'stackgate_units_drifted{project="bad", environment="prod"}', values: 2x40}
      - {series: 'stackgate_changes_oldest_age_seconds{project="good", environment="prod"}', values: 3600+60x40}
      - {series: 'stackgate_changes_oldest_age_seconds{project="bad", environment="prod"}', values: 259000+60x40}
    promql_expr_test:
      - expr: count by (alertname, project) (ALERTS{alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - {labels: '{alertname="StackgateDown"}', value: 1}
          - {labels: '{alertname="StackgateProjectUnhealthy", project="bad"}', value: 1}
          - {labels: '{alertname="StackgateMirrorStale", project="bad"}', value: 1}
          - {labels: '{alertname="StackgateCensusStale", project="bad"}', value: 1}
          - {labels: '{alertname="StackgateOperationsFailing", project="bad"}', value: 1}
          - {labels: '{alertname="StackgateOperationsSlow", project="bad"}', value: 1}
          - {labels: '{alertname="StackgateNotificationsLost", project="bad"}', value: 1}
          - {labels: '{alertname="StackgateUnitsFailed", project="bad"}', value: 1}
          - {labels: '{alertname="StackgateUnitsDrifted", project="bad"}', value: 1}
          - {labels: '{alertname="StackgateChecksFailed", project="bad"}', value: 1}
          - {labels: '{alertname="StackgateChangeWaiting", project="bad"}', value: 1}
