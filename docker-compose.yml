# The demo, and with --profile monitoring also Prometheus and Grafana. docs/deployment.md has the command that writes .env.
name: stackgate

services:
  stackgate:
    build: .
    image: stackgate
    ports: ["127.0.0.1:8080:8080"]
    environment:
      STACKGATE_USERS_ADMIN_TOKEN: ${ADMIN_TOKEN:?see docs/deployment.md}
      STACKGATE_USERS_ADMIN_ROLES: admin
      STACKGATE_USERS_REVIEWER_TOKEN: ${REVIEWER_TOKEN:?see docs/deployment.md}
      STACKGATE_USERS_REVIEWER_ROLES: reviewer
      STACKGATE_USERS_PROMETHEUS_TOKEN: ${METRICS_TOKEN:?see docs/deployment.md}
      STACKGATE_USERS_PROMETHEUS_ROLES: viewer
    volumes: ["data:/var/lib/stackgate"]
    read_only: true
    tmpfs: ["/tmp:exec"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 1536m
    stop_grace_period: 360s
    restart: unless-stopped

  prometheus:
    profiles: [monitoring]
    image: ${PROMETHEUS_IMAGE:-prom/prometheus:v3.5.0}
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - metrics:/prometheus
    secrets: [metrics-token]
    depends_on: [stackgate]
    restart: unless-stopped

  grafana:
    profiles: [monitoring]
    image: ${GRAFANA_IMAGE:-grafana/grafana:12.1.0}
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?see docs/deployment.md}
    volumes:
      - ./deploy/grafana/datasources.yaml:/etc/grafana/provisioning/datasources/stackgate.yaml:ro
      - ./deploy/grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/stackgate.yaml:ro
      - ./deploy/grafana/stackgate.json:/etc/grafana/dashboards/stackgate.json:ro
    depends_on: [prometheus]
    restart: unless-stopped

secrets:
  metrics-token:
    environment: METRICS_TOKEN

volumes:
  data:
  metrics:
