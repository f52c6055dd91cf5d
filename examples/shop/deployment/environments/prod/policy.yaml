apiVersion: stackgate.io/v1
kind: Policy
metadata:
  name: prod
spec:
  approvals:
    - required: 1
  requirePromotion: true
  rollback:
    approvals: 0
