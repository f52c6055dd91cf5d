# The Stack that the tutorial applies.
apiVersion: gitopsctr.io/v1
kind: Stack
metadata:
  name: till
spec:
  template: service
  parameters:
    path: services/till
    files: [web.yaml]
