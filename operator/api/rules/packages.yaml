# What a package must look like.
define:
  NAME_OK: name.matches('^[a-z][-a-z0-9]{0,41}[a-z]$')
  NUMBER: (0|[1-9][0-9]*)
  IDENTIFIER: (0|[1-9][0-9]*|[0-9]*[-A-Za-z][-0-9A-Za-z]*)
  PRERELEASE: (-${IDENTIFIER}([.]${IDENTIFIER})*)?
  BUILD: ([+][-0-9A-Za-z]+([.][-0-9A-Za-z]+)*)?
  VERSION_OK: self[name].version.matches('^v?${NUMBER}([.]${NUMBER}([.]${NUMBER}${PRERELEASE}${BUILD})?)?$')
  KEY_OK: key.contains('*') || has(self.configMap) && key in self.configMap
  DEPENDENCY_OK: other in self && self[other].version == self[name].dependsOn[other]
  MUTUAL: other in self && has(self[other].dependsOn) && name in self[other].dependsOn
  ZERO: "[dyn(0), dyn('0'), dyn('0.0'), dyn('0m'), dyn('0Ki'), dyn('0Mi'), dyn('0Gi'), dyn('0M'), dyn('0G')]"

rules:
  - at: [NodeWright.spec.packages]
    schema:
      maxProperties: 128
      x-kubernetes-validations:
        - rule: self.all(name, ${NAME_OK})
          messageExpression: >-
            'package name [%s] is not valid: use 2 to 43 lower-case letters, digits and hyphens, with a letter at each end'.format(
            [self.filter(name, !${NAME_OK})[0]])
        - rule: self.all(name, !has(self[name].name) || self[name].name == name)
          messageExpression: >-
            'Do not explicitly set the name of package [%s]: the key in packages is the name'.format(
            [self.filter(name, has(self[name].name) && self[name].name != name)[0]])
        - rule: self.all(name, ${VERSION_OK})
          messageExpression: >-
            'version string for %s is invalid: use a semantic version such as "1.2.3"'.format([self.filter(name, !${VERSION_OK})[0]])
        - rule: self.all(name, !has(self[name].dependsOn) || self[name].dependsOn.all(other, ${DEPENDENCY_OK}))
          messageExpression: >-
            self.map(name, has(self[name].dependsOn), self[name].dependsOn.map(other, !(${DEPENDENCY_OK}),
              self[name].dependsOn[other] == ''
              ? 'package [%s]: DependsOn version is empty for [%s]; give its exact version'.format([name, other])
              : 'package [%s]: graph is not valid, missing %s|%s; name a package of this NodeWright at its exact version'.format(
                [name, other, self[name].dependsOn[other]])
            )).filter(found, size(found) > 0)[0][0]
        # Cycles of one or two packages; the operator finds longer ones. One that is already stored can still be paused or deleted.
        - rule: >-
            self.all(name, !has(self[name].dependsOn) || !self[name].dependsOn.exists(other, ${MUTUAL})) ||
            oldSelf.hasValue() && oldSelf.value() == self
          optionalOldSelf: true
          messageExpression: >-
            self.map(name, has(self[name].dependsOn), self[name].dependsOn.map(other, name <= other && ${MUTUAL},
              name == other
              ? 'dependency cycle: %s|%s -> %s|%s; remove this dependency'.format([name, self[name].version, name, self[name].version])
              : 'dependency cycle: %s|%s -> %s|%s -> %s|%s; remove one of these dependencies'.format(
                [name, self[name].version, other, self[other].version, name, self[name].version])
            )).filter(found, size(found) > 0)[0][0]

  - at: [NodeWright.spec.packages.*]
    schema:
      properties:
        version: {maxLength: 128}
        dependsOn: {maxProperties: 128}
        configInterrupts: {maxProperties: 1024}
      x-kubernetes-validations:
        # Matching each pattern against each key is beyond the cost limit, so the admission policy does that.
        - rule: "!has(self.configInterrupts) || self.configInterrupts.all(key, ${KEY_OK})"
          fieldPath: .configInterrupts
          messageExpression: >-
            '%s doesn\'t exist as a configmap key; add it to configMap or remove it here'.format(
            [self.configInterrupts.filter(key, !(${KEY_OK}))[0]])

  - at: [NodeWright.spec.packages.*.image]
    schema:
      maxLength: 512
      x-kubernetes-validations:
        - rule: "!self.contains('@')"
          message: image contains an inline digest; move it to containerSHA
        - rule: self.contains('@') || !self.matches(':[^/]*$')
          message: image contains an inline tag; remove it, since version is the tag

  # Before Kubernetes 1.33 quantity() on such a field is beyond the cost limit, so the admission policy compares limit and request.
  - at: [NodeWright.spec.packages.*.resources]
    schema:
      x-kubernetes-validations:
        - rule: >-
            [has(self.cpuRequest) && !(self.cpuRequest in ${ZERO}), has(self.cpuLimit) && !(self.cpuLimit in ${ZERO}),
             has(self.memoryRequest) && !(self.memoryRequest in ${ZERO}), has(self.memoryLimit) && !(self.memoryLimit in ${ZERO})]
            in [[true, true, true, true], [false, false, false, false]]
          message: all of cpuRequest, cpuLimit, memoryRequest, memoryLimit must be set, or none

  - at:
      - NodeWright.spec.packages.*.resources.cpuRequest
      - NodeWright.spec.packages.*.resources.cpuLimit
      - NodeWright.spec.packages.*.resources.memoryRequest
      - NodeWright.spec.packages.*.resources.memoryLimit
    schema:
      x-kubernetes-validations:
        - rule: "type(self) in [int] ? self >= 0 : !self.startsWith('-')"
          message: must be positive

  - at: [NodeWright.spec.packages.*.uninstall]
    schema:
      x-kubernetes-validations:
        - rule: self.enabled || !self.apply
          fieldPath: .apply
          message: uninstall.apply requires uninstall.enabled to be true
