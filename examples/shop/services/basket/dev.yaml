apiVersion: v1
kind: ConfigMap
metadata:
  name: basket
data:
  LOG_LEVEL: debug
