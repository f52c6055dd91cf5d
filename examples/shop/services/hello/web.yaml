apiVersion: apps/v1
kind: Deployment
metadata:
  name: hello
  namespace: shop
spec:
  replicas: 1
  selector:
    matchLabels: {app: hello}
  template:
    metadata:
      labels: {app: hello}
    spec:
      containers:
        - name: web
          image: registry.example.test/shop/hello:1.0
          envFrom:
            - configMapRef: {name: hello, optional: true}
          ports:
            - containerPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: hello
  namespace: shop
spec:
  selector: {app: hello}
  ports:
    - {port: 80, targetPort: 8080}
