# Each store has a cluster of its own. None has an authored Environment, so all are sandboxes.
apiVersion: helm-expt.confighub.com/v1alpha1
kind: Fleet
metadata:
  name: stores
spec:
  description: The platform in the lab and in every store.
  clusters:
    - name: lab
      labels: {phase: trial}
    - name: store-oslo
      labels: {phase: pilot}
    - name: store-lisbon
      labels: {phase: everywhere}
      values: {region: eu-south-2}
    - name: store-vienna
      labels: {phase: everywhere}
      values: {region: eu-central-1}
  placements:
    - stack: platform
      clusters: ["*"]
      waves: [trial, pilot, everywhere]
    - app: till
      authored: services/till/web.yaml
      clusters: [store-oslo, store-lisbon, store-vienna]
