apiVersion: v1
kind: ConfigMap
metadata:
  name: gateway
  namespace: platform
data:
  DOMAIN: confighubplaceholder
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  namespace: platform
spec:
  replicas: 2
  selector:
    matchLabels: {app: gateway}
  template:
    metadata:
      labels: {app: gateway}
    spec:
      containers:
        - name: proxy
          image: registry.example.test/platform/gateway:3.2
          envFrom:
            - configMapRef: {name: gateway}
          ports:
            - containerPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
  namespace: platform
spec:
  selector: {app: gateway}
  ports:
    - {port: 80, targetPort: 8080}
