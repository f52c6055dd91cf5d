apiVersion: gitopsctr.io/v1
kind: Stack
metadata:
  name: storefront
spec:
  template: service
  parameters:
    path: services/storefront
    files: [web.yaml, prod.yaml]
