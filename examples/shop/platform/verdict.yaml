apiVersion: evidence.confighub.com/v1alpha1
kind: CompositionVerdict
metadata:
  name: platform
spec:
  compositionDigest: sha256:e7ad4eee56575ee9ad9a26c0b81d0550392b006e07dd759df2799743974bcf86
  members:
  - name: profile
    plane: hub
    digest: sha256:61e0ff881a11d80b47152007e45b373645d5afbd3015c47a68454c50a901e6c9
  - name: foundation
    plane: mgmt
    digest: sha256:a44cc588a15f7b7ed48674b9bf1c832eb87d2ccf89fc3e621a95f044b23bde5e
  - name: gateway
    plane: workload
    digest: sha256:fc918efe638ad6d7477dccf90b68d92b361c422e1fda60a9b67b96f23ffe8d29
  - name: log-shipper
    plane: workload
    digest: sha256:a05093a7f05cac64ede03e452f4604938edcb4998fa26c3f574dfa6bf17961f5
  checks:
  - name: closure
    status: findings
    findings: 1
    findingDetails:
    - 'unprovided Secret platform log-store (env in log-shipper/log-shipper): supplied
      by the target, not the composition'
    findingRecords:
    - rule: unprovided-env
      severity: fail
      component: log-shipper
      object: DaemonSet platform/log-shipper
      path: spec.template.spec.containers[0].env[1].valueFrom.secretKeyRef.name
      missing: Secret platform/log-store
      message: 'unprovided Secret platform log-store (env in log-shipper/log-shipper):
        supplied by the target, not the composition'
      remedy: Deliver the Secret platform/log-store too, or see that the cluster has
        it.
  - name: single-owner
    status: pass
    findings: 0
    notes:
    - 0 occurrence(s) covered by declared links
    - 0 occurrence(s) in object identity, not linkable
    - 0 occurrence(s) inside longer strings
  - name: crd-api-compatibility
    status: pass
    findings: 0
    notes:
    - 0 custom resource(s) checked against 0 served CRD version(s)
  - name: conflict
    status: pass
    findings: 0
    notes:
    - 6 distinct object identities across 3 applied components
  - name: ordering
    status: pass
    findings: 0
    notes:
    - a wave is the plane, then the component's order, then the annotation argocd.argoproj.io/sync-wave
  - name: parity
    status: not-evaluated
    findings: 0
    notes:
    - no receipt names a chart
  - name: policy
    status: pass
    findings: 0
    notes:
    - 2 declared placeholder value(s)
    - gateway ConfigMap/gateway at data.DOMAIN
    - log-shipper DaemonSet/log-shipper at spec.template.spec.containers[shipper].env[REGION].value
  - name: digest-binding
    status: pass
    findings: 0
    notes:
    - composition digest sha256:e7ad4eee56575ee9ad9a26c0b81d0550392b006e07dd759df2799743974bcf86
      over 4 member digest(s), their sequence and the bindings
