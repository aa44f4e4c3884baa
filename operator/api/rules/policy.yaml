# DeploymentPolicies.
define:
  NO_BUDGET: "budget: exactly one of percent or count must be set"

rules:
  - at: [DeploymentPolicy]
    schema:
      x-kubernetes-validations:
        - rule: has(self.spec) && has(self.spec.default.budget)
          fieldPath: .spec.default.budget
          reason: FieldValueRequired
          message: default ${NO_BUDGET}

  - subjects:
      DeploymentPolicy.spec.default.budget: default
      DeploymentPolicy.spec.compartments.*.budget: compartment
    schema:
      x-kubernetes-validations:
        - rule: has(self.percent) || has(self.count)
          message: ${SUBJECT} ${NO_BUDGET}
        - rule: "!has(self.percent) || !has(self.count)"
          message: "${SUBJECT} budget: percent and count are mutually exclusive; remove one"

  - subjects:
      DeploymentPolicy.spec.default.strategy: default
      DeploymentPolicy.spec.compartments.*.strategy: compartment
    schema:
      x-kubernetes-validations:
        - rule: "[has(self.fixed), has(self.linear), has(self.exponential)].exists_one(given, given)"
          message: "${SUBJECT} strategy: exactly one of fixed, linear, or exponential must be set"

  - at: [DeploymentPolicy.spec.compartments.*.name]
    schema:
      maxLength: 253
      x-kubernetes-validations:
        - rule: self != '__default__'
          message: compartment name "__default__" is reserved; choose another

  - at: [DeploymentPolicy.spec.compartments]
    schema:
      maxItems: 128
      x-kubernetes-validations:
        - rule: self.all(a, self.exists_one(b, a.name == b.name))
          messageExpression: >-
            'compartment name "%s" is not unique; choose another'.format([self.filter(a, !self.exists_one(b, a.name == b.name))[0].name])
        - rule: self.all(a, !self.exists(b, a.name > b.name && a.selector == b.selector))
          messageExpression: >-
            self.map(a, self.map(b, a.name > b.name && a.selector == b.selector,
              'compartment "%s" has identical selector to compartment "%s"; merge the two or change one'.format([a.name, b.name])
            )).filter(found, size(found) > 0)[0][0]
