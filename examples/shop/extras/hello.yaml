# A Stack that the demo has not applied yet.
apiVersion: gitopsctr.io/v1
kind: Stack
metadata:
  name: hello
spec:
  template: service
  parameters:
    path: services/hello
    files: [web.yaml]
