apiVersion: v1
kind: Service
metadata:
  name: {{ include "nodewright.manager" . }}-metrics-service
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "nodewright.labels" . | nindent 4 }}
  {{- with (.Values.metricsService).annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ (.Values.metricsService).type | default "ClusterIP" }}
  selector:
    {{- include "nodewright.selector" . | nindent 4 }}
  ports:
    {{- range (.Values.metricsService).ports | default (list (dict "name" "metrics" "port" 8443)) }}
    - {{ merge (dict "targetPort" "https") . | toJson }}
    {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "nodewright.fullname" . }}-metrics-reader
  labels:
    {{- include "nodewright.labels" . | nindent 4 }}
rules:
  - nonResourceURLs: [/metrics]
    verbs: [get]
{{- if (.Values.metrics).addServiceAccountBinding }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ include "nodewright.fullname" . }}-metrics-reader-rolebinding
  labels:
    {{- include "nodewright.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ include "nodewright.fullname" . }}-metrics-reader
subjects:
  - kind: ServiceAccount
    name: {{ .Values.metrics.serviceAccountName | default "prometheus" | quote }}
    namespace: {{ .Values.metrics.serviceAccountNamespace | default "monitoring" | quote }}
{{- end }}
