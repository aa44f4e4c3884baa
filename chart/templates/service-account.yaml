apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "nodewright.manager" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "nodewright.labels" . | nindent 4 }}
  {{- with ((.Values.controllerManager).serviceAccount).annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
automountServiceAccountToken: false
