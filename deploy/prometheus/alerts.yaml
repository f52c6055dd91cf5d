# Every replica reports the same Units and Changes, so those rules take the maximum. Counters are summed.
groups:
  - name: stackgate-service
    rules:
      - alert: StackgateDown
        expr: up{job="stackgate"} == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped. Check that it runs, and that the scrape's token is valid."
      - alert: StackgateProjectUnhealthy
        expr: min by (project) (stackgate_project_healthy) == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.project }} is not healthy. GET /api/v1/projects/{{ $labels.project }}/health says why."
      - alert: StackgateMirrorStale
        expr: max by (project) (stackgate_mirror_age_seconds) > 300
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "The remote of {{ $labels.project }} cannot be read, so its writes fail and its reads are old."
      - alert: StackgateCensusStale
        expr: max by (project) (stackgate_census_age_seconds) > 600
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The Units and Changes of {{ $labels.project }} are not being counted, so their alerts are blind."
      - alert: StackgateOperationsFailing
        expr: >-
          sum by (project) (rate(stackgate_operations_total{outcome="failed"}[10m]))
          / sum by (project) (rate(stackgate_operations_total[10m])) > 0.1
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "Over a tenth of the operations of {{ $labels.project }} fail through no fault of their callers."
      - alert: StackgateOperationsSlow
        expr: histogram_quantile(0.95, sum by (le, project) (rate(stackgate_operation_duration_seconds_bucket[10m]))) > 10
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Operations of {{ $labels.project }} take over 10 s. Compare the latency of its pushes and of renders."
      - alert: StackgateNotificationsLost
        expr: sum by (project, receiver) (increase(stackgate_notifications_total{result="lost"}[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: "Notifications to {{ $labels.project }}/{{ $labels.receiver }} were lost. The service's log says why."

  - name: stackgate-delivery
    rules:
      - alert: StackgateUnitsFailed
        expr: max by (project, environment) (stackgate_units_failed) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Units of {{ $labels.project }}/{{ $labels.environment }} have failed. Its status has the reasons."
      - alert: StackgateUnitsDrifted
        expr: max by (project, environment) (stackgate_units_drifted) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Units of {{ $labels.project }}/{{ $labels.environment }} have drifted. A converge repairs them."
      - alert: StackgateChecksFailed
        expr: max by (project, environment) (stackgate_checks_failed) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A Release that runs in {{ $labels.project }}/{{ $labels.environment }} has failed a check. Its App's page has the result."
      - alert: StackgateChangeWaiting
        expr: max by (project, environment) (stackgate_changes_oldest_age_seconds) > 259200
        labels: {severity: info}
        annotations:
          summary: "A Change of {{ $labels.project }}/{{ $labels.environment }} has been open for over three days."
