# CI builds this image itself, and applies the Unit to dev with the new digest.
apiVersion: unit.gitopsctr.io/v1
kind: Terraform
metadata:
  name: reports
spec:
  source:
    path: infra/function
  terraform:
    variables:
      environment: dev
      memory: 128
      image: registry.example.test/shop/reports:2.1@sha256:7c1f0b6d3a9e4c58b2d7e6f1a0c9b8d47e3f2a1b0c9d8e7f6a5b4c3d2e1f0a9b
    observeOutputs: [url]
