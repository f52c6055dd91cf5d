# An image that is built once, in dev, and a function that runs it.
apiVersion: gitopsctr.io/v1
kind: StackTemplate
metadata:
  name: function
spec:
  parameters:
    - {name: memory, type: integer}
  unitTemplates:
    image:
      apiVersion: unit.gitopsctr.io/v1
      kind: OciImages
      spec:
        source:
          path: functions/thumbnails
        build:
          dockerfile: functions/thumbnails/Dockerfile
          platform: linux/amd64
        publish:
          targets:
            thumbnails: {type: registry, repository: registry.example.test/shop/thumbnails}
    deploy:
      apiVersion: unit.gitopsctr.io/v1
      kind: Terraform
      spec:
        source:
          path: infra/function
        terraform:
          variables:
            environment: {fromEnvironment: {pointer: /name}}
            memory: {fromParameter: {name: memory}}
            image:
              fromArtifact:
                unit: image
                name: containers
                apiVersion: artifact.gitopsctr.io/v1
                kind: ContainerImages
                pointer: /images/thumbnails/uri
          observeOutputs: [url]
