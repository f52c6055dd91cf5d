apiVersion: v1
kind: ConfigMap
metadata:
  name: checkout
  namespace: shop
data:
  PUBLIC_URL: https://checkout.staging.example.test
  LOG_LEVEL: info
