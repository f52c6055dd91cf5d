apiVersion: v1
kind: Namespace
metadata:
  name: till
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: till
  namespace: till
spec:
  replicas: 1
  selector:
    matchLabels: {app: till}
  template:
    metadata:
      labels: {app: till}
    spec:
      containers:
        - name: till
          image: registry.example.test/shop/till:2.4
