apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ include "stackgate.name" . }}
  labels: {{- include "stackgate.labels" . | nindent 4 }}
spec:
  replicas: {{ int .Values.replicas }}
  serviceName: {{ include "stackgate.name" . }}-replicas
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- include "stackgate.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "stackgate.labels" . | nindent 8 }}
      annotations:
        # Settings are read at the start, so a change to them has to replace the Pods.
        checksum/config: {{ toJson .Values.config | sha256sum | quote }}
        {{- with .Values.podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      {{- if .Values.serviceAccount.name }}
      serviceAccountName: {{ .Values.serviceAccount.name | quote }}
      {{- end }}
      automountServiceAccountToken: {{ .Values.serviceAccount.mountToken }}
      enableServiceLinks: false
      # 5 s to leave the Service, 20 s for Runs to end, and 30 s for requests.
      terminationGracePeriodSeconds: 360
      imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "stackgate.selector" . | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: stackgate
          image: "{{ required "Set image.repository to where you have pushed the image." .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          env:
            - {name: SPRING_CONFIG_IMPORT, value: "configtree:/etc/stackgate/secrets/"}
            - {name: STACKGATE_SIGNING_KEY, value: /etc/stackgate/secrets/signing-key}
            - {name: STACKGATE_DEMO, value: "false"}
            {{- with .Values.env }}{{ toYaml . | nindent 12 }}{{ end }}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /actuator/health/liveness, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/stackgate}
            - {name: config, mountPath: /etc/stackgate/config, readOnly: true}
            - {name: secrets, mountPath: /etc/stackgate/secrets, readOnly: true}
            - {name: tmp, mountPath: /tmp}
            {{- with .Values.volumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - name: config
          configMap:
            name: {{ include "stackgate.name" . }}
        - name: secrets
          secret:
            secretName: {{ required "Set existingSecret to a Secret with the key signing-key, which the replicas share." .Values.existingSecret | quote }}
            defaultMode: 288 # 0440
        - {name: tmp, emptyDir: {}}
        {{- if not .Values.persistence.enabled }}
        - {name: data, emptyDir: {}}
        {{- end }}
        {{- with .Values.volumes }}{{ toYaml . | nindent 8 }}{{ end }}
  {{- if .Values.persistence.enabled }}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.persistence.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ quote .Values.persistence.size }}}
  {{- end }}
