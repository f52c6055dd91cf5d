# The values that the components share. It stays on the hub: bindings carry them to where they are used.
apiVersion: shop.example.test/v1
kind: PlatformProfile
metadata:
  name: shop
spec:
  domain: www.shop.example.test
  region: eu-north-1
