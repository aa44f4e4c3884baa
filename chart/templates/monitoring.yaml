{{- $monitor := (.Values.metrics).serviceMonitor | default dict }}
{{- $dashboard := (.Values.metrics).dashboard | default dict }}
{{- if $monitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "nodewright.manager" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "nodewright.labelsWith" (list . $monitor.labels) | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "nodewright.selector" . | nindent 6 }}
  endpoints:
    - targetPort: https
      scheme: https
      path: /metrics
      interval: {{ $monitor.interval | default "30s" }}
      # Each pod makes its own certificate when it starts.
      tlsConfig:
        insecureSkipVerify: true
      {{- with $monitor.tokenSecret }}
      authorization:
        credentials: {name: {{ quote . }}, key: token}
      {{- else }}
      bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
      {{- end }}
{{- end }}
{{- if $dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "nodewright.fullname" . }}-dashboard
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "nodewright.labelsWith" (list . ($dashboard.labels | default (dict "grafana_dashboard" "1"))) | nindent 4 }}
data:
  nodewright-rollouts.json: |
    {{- .Files.Get "dashboards/rollouts.json" | trim | nindent 4 }}
{{- end }}
