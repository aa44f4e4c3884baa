{{- /*
What the CRDs cannot hold: rules that a stored object may already break, rules beyond a CRD's cost limit, and warnings.
The operator checks each rule again before it touches a node, so a policy that fails to evaluate is ignored.
*/}}
{{- if ne (toString (.Values.admissionPolicy).enabled) "false" }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ include "nodewright.fullname" . }}-rules
  labels:
    {{- include "nodewright.labels" . | nindent 4 }}
spec:
  failurePolicy: Ignore
  matchConstraints:
    resourceRules:
      - apiGroups: [nodewright.nvidia.com, skyhook.nvidia.com]
        apiVersions: [v1alpha1]
        resources: [nodewrights, skyhooks]
        operations: [CREATE, UPDATE]
  variables:
    - name: packages
      expression: object.?spec.?packages.orValue({})
    # Only what this request changes is judged, so that a stored object can always be paused, repaired and deleted.
    - name: changed
      expression: >-
        variables.packages.filter(name, oldObject == null || !(name in oldObject.?spec.?packages.orValue({})) ||
          oldObject.spec.packages[name] != variables.packages[name])
    - name: badKeys
      expression: >-
        variables.changed.map(name, variables.packages[name].?configMap.orValue({}).map(key,
          size(key) > 253 || !key.matches('^[-._a-zA-Z0-9]+$') || key == '.' || key.startsWith('..'),
          'spec.packages[' + name + '].configMap: "' + key + '"')).filter(found, size(found) > 0)
    # Patterns with more than "*" in them are left to the operator.
    - name: idlePatterns
      expression: >-
        variables.changed.map(name, variables.packages[name].?configInterrupts.orValue({}).map(key,
          key.contains('*') && key.matches('^[-._a-zA-Z0-9*]+$') &&
          !variables.packages[name].?configMap.orValue({}).exists(file,
            file.matches('^' + key.replace('.', '[.]').replace('*', '.*') + '$')),
          'spec.packages[' + name + '].configInterrupts: "' + key + '"')).filter(found, size(found) > 0)
    - name: untaggable
      expression: >-
        variables.changed.filter(name, variables.packages[name].version.contains('+') && !has(variables.packages[name].containerSHA))
    - name: starved
      expression: >-
        variables.changed.map(name, has(variables.packages[name].resources), ['cpu', 'memory'].map(kind,
          quantity(string(variables.packages[name].resources[?(kind + 'Limit')].orValue(dyn(0)))).isLessThan(
            quantity(string(variables.packages[name].resources[?(kind + 'Request')].orValue(dyn(0))))),
          'spec.packages[' + name + '].resources: ' + kind + 'Limit must be >= ' + kind + 'Request')).filter(found, size(found) > 0)
  validations:
    - expression: oldObject != null || size(object.metadata.name) <= 50
      message: "metadata.name: must be at most 50 characters, to fit in the keys of node annotations"
    - expression: size(variables.badKeys) == 0
      messageExpression: >-
        variables.badKeys[0][0] + ' is not a valid configMap key: use a file name of letters, digits, "-", "_" and "."'
    - expression: size(variables.idlePatterns) == 0
      messageExpression: variables.idlePatterns[0][0] + ' does not match any configMap keys; correct the pattern or remove it'
    - expression: size(variables.untaggable) == 0
      messageExpression: >-
        'spec.packages[' + variables.untaggable[0] + '].version: is not a valid image tag, which has no "+"; change it, or pull by containerSHA'
    - expression: size(variables.starved) == 0
      messageExpression: string(variables.starved[0][0])
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ include "nodewright.fullname" . }}-rules
  labels:
    {{- include "nodewright.labels" . | nindent 4 }}
spec:
  policyName: {{ include "nodewright.fullname" . }}-rules
  validationActions: [Deny]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ include "nodewright.fullname" . }}-advice
  labels:
    {{- include "nodewright.labels" . | nindent 4 }}
spec:
  failurePolicy: Ignore
  matchConstraints:
    resourceRules:
      - apiGroups: [nodewright.nvidia.com]
        apiVersions: [v1alpha1]
        resources: [nodewrights]
        operations: [UPDATE]
      - apiGroups: [skyhook.nvidia.com]
        apiVersions: [v1alpha1]
        resources: [skyhooks, deploymentpolicies]
        operations: [CREATE, UPDATE, DELETE]
  variables:
    - name: legacy
      expression: request.resource.group == 'skyhook.nvidia.com'
    - name: was
      expression: "oldObject == null ? {} : oldObject.?spec.?packages.orValue({})"
    - name: now
      expression: "object == null ? {} : object.?spec.?packages.orValue({})"
    - name: kept
      expression: variables.now.filter(name, name in variables.was)
    - name: cancelled
      expression: >-
        variables.kept.filter(name, variables.was[name].?uninstall.?apply.orValue(false) && !variables.now[name].?uninstall.?apply.orValue(false))
    - name: stillUninstalled
      expression: >-
        variables.kept.filter(name, variables.was[name].version != variables.now[name].version && variables.now[name].?uninstall.?apply.orValue(false))
    - name: unversioned
      expression: >-
        variables.kept.filter(name, variables.was[name].version == variables.now[name].version &&
          (variables.was[name].image != variables.now[name].image ||
           variables.was[name].?containerSHA.orValue('') != variables.now[name].?containerSHA.orValue('')))
  validations:
    - expression: size(variables.cancelled) == 0
      messageExpression: >-
        'package [' + variables.cancelled[0] + ']: uninstall cancelled; it is installed again wherever it was removed'
    - expression: size(variables.stillUninstalled) == 0
      messageExpression: >-
        'package [' + variables.stillUninstalled[0] + ']: the new version is not installed while uninstall.apply is true'
    - expression: size(variables.unversioned) == 0
      messageExpression: >-
        'package [' + variables.unversioned[0] + ']: a new image does not reach nodes that are done; raise version too'
    - expression: >-
        !variables.legacy || object == null || oldObject != null && object.?spec.orValue({}) == oldObject.?spec.orValue({})
      message: skyhook.nvidia.com is deprecated; use NodeWright and DeploymentPolicy of nodewright.nvidia.com/v1alpha1
    - expression: "!variables.legacy || object != null"
      messageExpression: >-
        'this leaves its mirror in place and at work; to remove that too, run: kubectl delete ' +
        (request.resource.resource == 'skyhooks' ? 'nodewrights' : 'deploymentpolicies') + '.nodewright.nvidia.com ' + oldObject.metadata.name
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ include "nodewright.fullname" . }}-advice
  labels:
    {{- include "nodewright.labels" . | nindent 4 }}
spec:
  policyName: {{ include "nodewright.fullname" . }}-advice
  validationActions: [Warn]
{{- end }}
