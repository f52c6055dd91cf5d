apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: log-shipper
  namespace: platform
spec:
  selector:
    matchLabels: {app: log-shipper}
  template:
    metadata:
      labels: {app: log-shipper}
    spec:
      serviceAccountName: log-shipper
      containers:
        - name: shipper
          image: registry.example.test/platform/log-shipper:0.9
          env:
            - name: REGION
              value: confighubplaceholder
            # Each cluster has this Secret by other means. The committed verdict accepts the finding.
            - name: TOKEN
              valueFrom:
                secretKeyRef: {name: log-store, key: token}
