{{/* Short enough for a StatefulSet, whose name goes into a label together with a hash. */}}
{{- define "stackgate.name" -}}
{{- ternary .Release.Name (printf "%s-stackgate" .Release.Name) (contains "stackgate" .Release.Name) | replace "." "-" | trunc 52 | trimSuffix "-" -}}
{{- end -}}

{{- define "stackgate.selector" -}}
app.kubernetes.io/name: stackgate
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "stackgate.labels" -}}
{{ include "stackgate.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end -}}
