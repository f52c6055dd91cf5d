# Replicas share nothing but the projects' remotes, so with more than one, each project needs a remote.
replicas: 2

image:
  # Required: where you have pushed the image that the Dockerfile builds.
  repository: ""
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Required: a Secret with the key signing-key. Each of its keys is a file in /etc/stackgate/secrets,
# and fills the placeholder of its name in config.
existingSecret: ""

# The service's application.yaml. It needs at least one user.
config: {}
#  stackgate:
#    projects:
#      shop:
#        remote: https://git.example.com/team/shop.git
#        credentials: {password: "${git-token}"}
#    users:
#      admin: {token: "${admin-token}", roles: [admin]}

# The heap is half of the memory limit.
resources:
  requests: {cpu: 500m, memory: 1536Mi}
  limits: {cpu: "2", memory: 1536Mi}

# Each replica's mirrors, caches and Run logs, and the id by which it frees its own leases after a crash.
persistence:
  enabled: true
  size: 10Gi
  storageClass: ""

ingress:
  # Without a host there is no Ingress.
  host: ""
  className: ""
  tlsSecret: ""
  # Sessions and Runs belong to one replica: turn on your controller's affinity here.
  annotations: {}

serviceAccount:
  # One that exists, for instance with a cloud role for ECR. Default: the namespace's own.
  name: ""
  # Only for a kubeconfig that uses the account's token.
  mountToken: false

env: []
volumes: []
volumeMounts: []
podAnnotations: {}
nodeSelector: {}
tolerations: []
