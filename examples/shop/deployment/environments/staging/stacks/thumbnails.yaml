apiVersion: gitopsctr.io/v1
kind: Stack
metadata:
  name: thumbnails
spec:
  template: function
  parameters:
    memory: 256
  units: [deploy]
  artifactImports:
    - unit: image
      name: containers
      apiVersion: artifact.gitopsctr.io/v1
      kind: ContainerImages
      fromPromotion:
        stack: thumbnails
