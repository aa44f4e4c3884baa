{{- $minAvailable := ((.Values.controllerManager).podDisruptionBudget).minAvailable | default 0 | toString }}
{{- if and (gt (include "nodewright.replicas" . | int) 1) (ne $minAvailable "0") }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "nodewright.manager" . }}-pdb
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "nodewright.labels" . | nindent 4 }}
spec:
  minAvailable: {{ $minAvailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app: {{ include "nodewright.manager" . }}
{{- end }}
