# The image is whatever the source environment has proven.
apiVersion: unit.gitopsctr.io/v1
kind: Terraform
metadata:
  name: reports
spec:
  source:
    path: infra/function
  terraform:
    variables:
      environment: prod
      memory: 1024
      image: {fromPromotion: {}}
    observeOutputs: [url]
