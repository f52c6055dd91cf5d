# For docker-compose.yml.
apiVersion: 1
providers:
  - name: Stackgate
    type: file
    options: {path: /etc/grafana/dashboards}
