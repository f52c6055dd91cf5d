apiVersion: gitopsctr.io/v1
kind: Stack
metadata:
  name: thumbnails
spec:
  template: function
  parameters:
    memory: 128
