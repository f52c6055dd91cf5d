# The template, and with it the source commit, exactly as the source environment has it.
apiVersion: gitopsctr.io/v1
kind: StackTemplate
metadata:
  name: service
spec:
  source:
    fromPromotion:
      stack: storefront
