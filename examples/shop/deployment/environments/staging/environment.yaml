apiVersion: gitopsctr.io/v1
kind: Environment
metadata:
  name: staging
spec:
  promotion:
    allowedSources: [dev]
  promotionPolicy:
    minimumEvidence: materialized
