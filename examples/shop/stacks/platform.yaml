apiVersion: helm-expt.confighub.com/v1alpha1
kind: Stack
metadata:
  name: platform
spec:
  description: What every cluster of the shop runs besides the shop itself.
  fullVerdict: platform/verdict.yaml
  components:
    - name: profile
      plane: hub
      authored: platform/profile.yaml
    - name: foundation
      plane: mgmt
      authored: platform/foundation.yaml
    - name: gateway
      plane: workload
      order: 1
      authored: platform/gateway.yaml
    - name: log-shipper
      plane: workload
      order: 2
      authored: platform/log-shipper.yaml
  bindings:
    pathBindings:
      - component: gateway
        unit: gateway
        field: domain
        resourceType: v1/ConfigMap
        resourceName: platform/gateway
        path: data.DOMAIN
        pathEscaped: data.DOMAIN
        upstream: spec.domain
    envBindings:
      - component: log-shipper
        unit: log-shipper
        field: region
        container: shipper
        envVar: REGION
