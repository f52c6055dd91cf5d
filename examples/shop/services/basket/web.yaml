apiVersion: apps/v1
kind: Deployment
metadata:
  name: basket
spec:
  replicas: 2
  selector:
    matchLabels: {app: basket}
  template:
    metadata:
      labels: {app: basket}
    spec:
      containers:
        - name: basket
          image: registry.example.com/shop/basket:1.1
          envFrom:
            - configMapRef: {name: basket}
