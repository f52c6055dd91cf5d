apiVersion: gitopsctr.io/v1
kind: Project
metadata:
  name: shop
spec:
  effectLease: null
