# Keeps the operator working in a namespace that denies traffic by default.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "nodewright.manager" . }}-allow-all
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "nodewright.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels:
      {{- include "nodewright.selector" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress: [{}]
  egress: [{}]
