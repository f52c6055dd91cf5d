apiVersion: v1
kind: Service
metadata:
  name: {{ include "stackgate.name" . }}
  labels: {{- include "stackgate.labels" . | nindent 4 }}
spec:
  selector: {{- include "stackgate.selector" . | nindent 4 }}
  # A session, and a Run with its log, belong to one replica.
  sessionAffinity: ClientIP
  ports:
    - {name: http, port: 80, targetPort: http}
---
# Names each replica, for the StatefulSet and for a Prometheus that discovers through DNS.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "stackgate.name" . }}-replicas
  labels: {{- include "stackgate.labels" . | nindent 4 }}
spec:
  clusterIP: None
  selector: {{- include "stackgate.selector" . | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
