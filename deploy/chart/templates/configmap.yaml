{{- $settings := .Values.config.stackgate | default dict }}
{{- if not $settings.users }}
{{- fail "Set config.stackgate.users. Otherwise each replica would generate tokens of its own." }}
{{- end }}
{{- if or (gt (int .Values.replicas) 1) (not .Values.persistence.enabled) }}
{{- if not $settings.projects }}
{{- fail "Set config.stackgate.projects. Hosted projects need replicas: 1 and persistence." }}
{{- end }}
{{- range $name, $project := $settings.projects }}
{{- if not ($project | default dict).remote }}
{{- fail (printf "Set config.stackgate.projects.%s.remote. Hosted projects need replicas: 1 and persistence." $name) }}
{{- end }}
{{- end }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "stackgate.name" . }}
  labels: {{- include "stackgate.labels" . | nindent 4 }}
data:
  application.yaml: | {{- toYaml .Values.config | nindent 4 }}
