{{- if ne (toString (.Values.admissionPolicy).enabled) "false" }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ include "nodewright.fullname" . }}-warnings
  labels:
    {{- include "nodewright.labels" . | nindent 4 }}
spec:
  failurePolicy: Ignore
  matchConstraints:
    resourceRules:
      - apiGroups: [nodewright.nvidia.com]
        apiVersions: [v1alpha1]
        resources: [nodewrights]
        operations: [CREATE, UPDATE]
      - apiGroups: [skyhook.nvidia.com]
        apiVersions: [v1alpha1]
        resources: [skyhooks]
        operations: [CREATE, UPDATE]
  matchConditions:
    # Pausing, or the operator's own finalizer, is no reason to warn again.
    - name: spec-changed
      expression: has(object.spec) && (oldObject == null || !has(oldObject.spec) || object.spec != oldObject.spec)
  variables:
    - name: selects
      expression: >-
        size(object.spec.?nodeSelectors.?matchLabels.orValue({})) > 0 ||
        size(object.spec.?nodeSelectors.?matchExpressions.orValue([])) > 0
    - name: paced
      expression: >-
        object.spec.?deploymentPolicy.orValue('') != '' ||
        object.spec.?interruptionBudget.?count.orValue(null) != null ||
        object.spec.?interruptionBudget.?percent.orValue(null) != null
  validations:
    - expression: variables.selects || variables.paced
      message: >-
        this selects every node, the control plane included, and may change all of them at once.
        Set spec.nodeSelectors, spec.interruptionBudget or spec.deploymentPolicy.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ include "nodewright.fullname" . }}-warnings
  labels:
    {{- include "nodewright.labels" . | nindent 4 }}
spec:
  policyName: {{ include "nodewright.fullname" . }}-warnings
  validationActions: [Warn]
{{- end }}
