{{- $limits := kindIs "map" .Values.limitRange | ternary .Values.limitRange dict }}
{{- if and (ne (toString $limits.enabled) "false") (or $limits.default $limits.defaultRequest) }}
apiVersion: v1
kind: LimitRange
metadata:
  name: {{ include "nodewright.fullname" . }}-default-limits
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "nodewright.labels" . | nindent 4 }}
spec:
  limits:
    - type: Container
      {{- pick $limits "default" "defaultRequest" | toYaml | nindent 6 }}
{{- end }}
