apiVersion: v1
kind: ConfigMap
metadata:
  name: storefront
  namespace: shop
data:
  PUBLIC_URL: https://storefront.staging.example.test
  LOG_LEVEL: info
