# A service whose manifests are plain YAML. Argo CD or Flux would deliver them from the desired branch.
apiVersion: gitopsctr.io/v1
kind: StackTemplate
metadata:
  name: service
spec:
  parameters:
    - {name: path, type: string}
    - {name: files, type: array}
  unitTemplates:
    web:
      apiVersion: unit.gitopsctr.io/v1
      kind: KubernetesManifests
      spec:
        source:
          path: {fromParameter: {name: path}}
          inputs: ["**/*"]
        materialize:
          type: plain
          paths: {fromParameter: {name: files}}
        delivery:
          mode: external
