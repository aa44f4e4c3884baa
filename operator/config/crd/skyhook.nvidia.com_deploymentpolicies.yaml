---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: deploymentpolicies.skyhook.nvidia.com
spec:
  group: skyhook.nvidia.com
  names:
    kind: DeploymentPolicy
    listKind: DeploymentPolicyList
    plural: deploymentpolicies
    singular: deploymentpolicy
  scope: Cluster
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          DeploymentPolicy is deprecated in this group. The operator keeps a nodewright.nvidia.com
          DeploymentPolicy of the same name, its mirror, which follows this spec until someone edits the
          mirror's own. Deleting this object never deletes its mirror.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: The compartments, with their budgets and strategies.
            properties:
              compartments:
                description: |-
                  Groups of nodes with a pace of their own. A node that matches several joins the one with the
                  safest strategy (fixed, linear, exponential, none), then the smallest ceiling, then the first name.
                items:
                  description: Compartment is a group of nodes with a pace of its
                    own.
                  properties:
                    budget:
                      description: The most nodes in flight at once.
                      properties:
                        count:
                          description: A number of nodes.
                          minimum: 1
                          type: integer
                        percent:
                          description: A share of the compartment's nodes, rounded
                            down but never below one node.
                          maximum: 100
                          minimum: 1
                          type: integer
                      type: object
                      x-kubernetes-validations:
                      - message: 'compartment budget: exactly one of percent or count
                          must be set'
                        rule: has(self.percent) || has(self.count)
                      - message: 'compartment budget: percent and count are mutually
                          exclusive; remove one'
                        rule: '!has(self.percent) || !has(self.count)'
                    name:
                      description: A name that is unique in the policy.
                      maxLength: 253
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: compartment name "__default__" is reserved; choose
                          another
                        rule: self != '__default__'
                    selector:
                      description: The nodes that belong here. {} matches every node.
                      properties:
                        matchExpressions:
                          description: matchExpressions is a list of label selector
                            requirements. The requirements are ANDed.
                          items:
                            description: |-
                              A label selector requirement is a selector that contains values, a key, and an operator that
                              relates the key and values.
                            properties:
                              key:
                                description: key is the label key that the selector
                                  applies to.
                                pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                type: string
                              operator:
                                description: |-
                                  operator represents a key's relationship to a set of values.
                                  Valid operators are In, NotIn, Exists and DoesNotExist.
                                type: string
                              values:
                                description: |-
                                  values is an array of string values. If the operator is In or NotIn,
                                  the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                  the values array must be empty. This array is replaced during a strategic
                                  merge patch.
                                items:
                                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                  type: string
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - key
                            - operator
                            type: object
                            x-kubernetes-validations:
                            - message: 'compartment has invalid selector: the operator
                                is In or NotIn with values, or Exists or DoesNotExist
                                with none'
                              rule: 'self.operator in (has(self.values) && size(self.values)
                                > 0 ? [''In'', ''NotIn''] : [''Exists'', ''DoesNotExist''])'
                          maxItems: 64
                          type: array
                          x-kubernetes-list-type: atomic
                        matchLabels:
                          additionalProperties:
                            maxLength: 63
                            type: string
                            x-kubernetes-validations:
                            - message: 'compartment has invalid selector: a value
                                is at most 63 letters, digits, ''-'', ''_'' and ''.'',
                                with a letter or digit at each end'
                              rule: self.matches('^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$')
                          description: |-
                            matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                            map is equivalent to an element of matchExpressions, whose key field is "key", the
                            operator is "In", and the values array contains only "value". The requirements are ANDed.
                          maxProperties: 64
                          type: object
                          x-kubernetes-validations:
                          - message: 'compartment has invalid selector: a key is an
                              optional DNS name and ''/'', then at most 63 letters,
                              digits, ''-'', ''_'' and ''.'', with a letter or digit
                              at each end'
                            rule: self.all(key, key.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$'))
                      type: object
                      x-kubernetes-map-type: atomic
                    strategy:
                      description: |-
                        How batches grow within the budget. Absent means no batches: a freed slot is filled at once.
                        The default's strategy is not inherited.
                      properties:
                        exponential:
                          description: Batches grow by a factor, and shrink by it
                            after a failed batch.
                          properties:
                            batchThreshold:
                              default: 100
                              description: The percentage of a batch's nodes that
                                must succeed for the batch to pass.
                              maximum: 100
                              minimum: 1
                              type: integer
                            failureThreshold:
                              description: Halt the compartment after this many failed
                                batches in a row. Absent never halts.
                              minimum: 1
                              type: integer
                            growthFactor:
                              default: 2
                              description: How many times larger each batch is than
                                the last.
                              minimum: 2
                              type: integer
                            initialBatch:
                              default: 1
                              description: The size of the first batch.
                              minimum: 1
                              type: integer
                            safetyLimit:
                              default: 50
                              description: |-
                                Once this percentage of the nodes is done or failed, a failed batch neither shrinks the next
                                one nor halts the compartment.
                              maximum: 100
                              minimum: 1
                              type: integer
                          type: object
                        fixed:
                          description: Every batch has the same size.
                          properties:
                            batchThreshold:
                              default: 100
                              description: The percentage of a batch's nodes that
                                must succeed for the batch to pass.
                              maximum: 100
                              minimum: 1
                              type: integer
                            failureThreshold:
                              description: Halt the compartment after this many failed
                                batches in a row. Absent never halts.
                              minimum: 1
                              type: integer
                            initialBatch:
                              default: 1
                              description: The size of the first batch.
                              minimum: 1
                              type: integer
                            safetyLimit:
                              default: 50
                              description: |-
                                Once this percentage of the nodes is done or failed, a failed batch neither shrinks the next
                                one nor halts the compartment.
                              maximum: 100
                              minimum: 1
                              type: integer
                          type: object
                        linear:
                          description: Batches grow by a fixed number of nodes, and
                            shrink by it after a failed batch.
                          properties:
                            batchThreshold:
                              default: 100
                              description: The percentage of a batch's nodes that
                                must succeed for the batch to pass.
                              maximum: 100
                              minimum: 1
                              type: integer
                            delta:
                              default: 1
                              description: How many nodes each batch has over the
                                last.
                              minimum: 1
                              type: integer
                            failureThreshold:
                              description: Halt the compartment after this many failed
                                batches in a row. Absent never halts.
                              minimum: 1
                              type: integer
                            initialBatch:
                              default: 1
                              description: The size of the first batch.
                              minimum: 1
                              type: integer
                            safetyLimit:
                              default: 50
                              description: |-
                                Once this percentage of the nodes is done or failed, a failed batch neither shrinks the next
                                one nor halts the compartment.
                              maximum: 100
                              minimum: 1
                              type: integer
                          type: object
                      type: object
                      x-kubernetes-validations:
                      - message: 'compartment strategy: exactly one of fixed, linear,
                          or exponential must be set'
                        rule: '[has(self.fixed), has(self.linear), has(self.exponential)].exists_one(given,
                          given)'
                  required:
                  - budget
                  - name
                  - selector
                  type: object
                maxItems: 128
                type: array
                x-kubernetes-validations:
                - messageExpression: '''compartment name "%s" is not unique; choose
                    another''.format([self.filter(a, !self.exists_one(b, a.name ==
                    b.name))[0].name])'
                  rule: self.all(a, self.exists_one(b, a.name == b.name))
                - messageExpression: self.map(a, self.map(b, a.name > b.name && a.selector
                    == b.selector, 'compartment "%s" has identical selector to compartment
                    "%s"; merge the two or change one'.format([a.name, b.name]) )).filter(found,
                    size(found) > 0)[0][0]
                  rule: self.all(a, !self.exists(b, a.name > b.name && a.selector
                    == b.selector))
              default:
                description: The pace for nodes that match no compartment.
                properties:
                  budget:
                    description: The most nodes in flight at once.
                    properties:
                      count:
                        description: A number of nodes.
                        minimum: 1
                        type: integer
                      percent:
                        description: A share of the compartment's nodes, rounded down
                          but never below one node.
                        maximum: 100
                        minimum: 1
                        type: integer
                    type: object
                    x-kubernetes-validations:
                    - message: 'default budget: exactly one of percent or count must
                        be set'
                      rule: has(self.percent) || has(self.count)
                    - message: 'default budget: percent and count are mutually exclusive;
                        remove one'
                      rule: '!has(self.percent) || !has(self.count)'
                  strategy:
                    description: How batches grow within the budget.
                    properties:
                      exponential:
                        description: Batches grow by a factor, and shrink by it after
                          a failed batch.
                        properties:
                          batchThreshold:
                            default: 100
                            description: The percentage of a batch's nodes that must
                              succeed for the batch to pass.
                            maximum: 100
                            minimum: 1
                            type: integer
                          failureThreshold:
                            description: Halt the compartment after this many failed
                              batches in a row. Absent never halts.
                            minimum: 1
                            type: integer
                          growthFactor:
                            default: 2
                            description: How many times larger each batch is than
                              the last.
                            minimum: 2
                            type: integer
                          initialBatch:
                            default: 1
                            description: The size of the first batch.
                            minimum: 1
                            type: integer
                          safetyLimit:
                            default: 50
                            description: |-
                              Once this percentage of the nodes is done or failed, a failed batch neither shrinks the next
                              one nor halts the compartment.
                            maximum: 100
                            minimum: 1
                            type: integer
                        type: object
                      fixed:
                        description: Every batch has the same size.
                        properties:
                          batchThreshold:
                            default: 100
                            description: The percentage of a batch's nodes that must
                              succeed for the batch to pass.
                            maximum: 100
                            minimum: 1
                            type: integer
                          failureThreshold:
                            description: Halt the compartment after this many failed
                              batches in a row. Absent never halts.
                            minimum: 1
                            type: integer
                          initialBatch:
                            default: 1
                            description: The size of the first batch.
                            minimum: 1
                            type: integer
                          safetyLimit:
                            default: 50
                            description: |-
                              Once this percentage of the nodes is done or failed, a failed batch neither shrinks the next
                              one nor halts the compartment.
                            maximum: 100
                            minimum: 1
                            type: integer
                        type: object
                      linear:
                        description: Batches grow by a fixed number of nodes, and
                          shrink by it after a failed batch.
                        properties:
                          batchThreshold:
                            default: 100
                            description: The percentage of a batch's nodes that must
                              succeed for the batch to pass.
                            maximum: 100
                            minimum: 1
                            type: integer
                          delta:
                            default: 1
                            description: How many nodes each batch has over the last.
                            minimum: 1
                            type: integer
                          failureThreshold:
                            description: Halt the compartment after this many failed
                              batches in a row. Absent never halts.
                            minimum: 1
                            type: integer
                          initialBatch:
                            default: 1
                            description: The size of the first batch.
                            minimum: 1
                            type: integer
                          safetyLimit:
                            default: 50
                            description: |-
                              Once this percentage of the nodes is done or failed, a failed batch neither shrinks the next
                              one nor halts the compartment.
                            maximum: 100
                            minimum: 1
                            type: integer
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: 'default strategy: exactly one of fixed, linear, or
                        exponential must be set'
                      rule: '[has(self.fixed), has(self.linear), has(self.exponential)].exists_one(given,
                        given)'
                required:
                - strategy
                type: object
              resetBatchStateOnCompletion:
                default: true
                description: Start again from the first batch size when a rollout
                  completes or a package's version changes.
                type: boolean
            required:
            - default
            type: object
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.default.budget
          message: 'default budget: exactly one of percent or count must be set'
          reason: FieldValueRequired
          rule: has(self.spec) && has(self.spec.default.budget)
    served: true
    storage: true
