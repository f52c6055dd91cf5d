apiVersion: gitopsctr.io/v1
kind: Stack
metadata:
  name: checkout
spec:
  template: service
  parameters:
    path: services/checkout
    files: [web.yaml, staging.yaml]
