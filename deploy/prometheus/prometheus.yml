# For docker-compose.yml.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: stackgate
    metrics_path: /actuator/prometheus
    authorization: {credentials_file: /run/secrets/metrics-token}
    static_configs: [{targets: ["stackgate:8080"]}]
