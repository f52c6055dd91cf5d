apiVersion: v2
name: stackgate
description: A GitOps promotion service.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
