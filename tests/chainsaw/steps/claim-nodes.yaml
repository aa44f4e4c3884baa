# A scenario's first step. It binds `pool`, a name that no other scenario uses, and `count`, a string.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: StepTemplate
metadata:
  name: claim-nodes
spec:
  try:
    - script:
        content: claim-nodes "$POOL" "$COUNT"
        env:
          - {name: POOL, value: ($pool)}
          - {name: COUNT, value: ($count)}
        # Long, because it includes the wait for other scenarios.
        timeout: 30m
  cleanup:
    - script:
        content: release-nodes "$POOL"
        env:
          - {name: POOL, value: ($pool)}
        timeout: 5m
