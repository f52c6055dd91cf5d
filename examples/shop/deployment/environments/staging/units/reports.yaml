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
      environment: staging
      memory: 256
      image: {fromPromotion: {}}
    observeOutputs: [url]
