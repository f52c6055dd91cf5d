{{- if gt (int .Values.replicas) 1 }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "stackgate.name" . }}
  labels: {{- include "stackgate.labels" . | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "stackgate.selector" . | nindent 6 }}
{{- end }}
