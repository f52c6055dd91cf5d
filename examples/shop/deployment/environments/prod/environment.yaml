apiVersion: gitopsctr.io/v1
kind: Environment
metadata:
  name: prod
spec:
  changeGate: pullRequest
  promotion:
    allowedSources: [staging]
