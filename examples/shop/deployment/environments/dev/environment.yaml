apiVersion: gitopsctr.io/v1
kind: Environment
metadata:
  name: dev
spec:
  promotionPolicy:
    minimumEvidence: materialized
