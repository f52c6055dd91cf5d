apiVersion: stackgate.io/v1
kind: App
metadata: {name: basket}
spec:
  plain: {path: services/basket, paths: [web.yaml, "{environment}.yaml"]}
  environments:
    dev: {auto: true}
    staging: {checks: [{name: e2e, reported: {}}]}
    prod: {}
