# A PodDisruptionBudget holds a drain until it times out, and disableEviction gets past it.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: drain
spec:
  bindings:
    - {name: pool, value: drain}
    - {name: count, value: "1"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: the drain names its blocker, and times out
      try:
        - script:
            content: |
              set -eux
              start-pod drain database
              kubectl create poddisruptionbudget database --namespace "$NAMESPACE" --selector app=database --min-available 1
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: drain}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: drain}}
                drainConfig: {timeout: 5s}
                packages:
                  alpha:
                    image: skyhook.invalid/probe
                    version: 1.0.0
                    interrupt: {type: noop}
        - script:
            content: |
              set -eux
              await nodewright drain status=erroring 'DrainBlocked=True PodDisruptionBudget.*database'
              await event drain DrainTimeout
              await node drain cordoned
              prints '^database .*Running' kubectl get pods --namespace "$NAMESPACE"
              probe expect drain

    - name: deleting in place of evicting lets it finish
      try:
        - script:
            content: |
              set -eux
              patch-spec drain 'drainConfig: {disableEviction: true, timeout: null}'
              probe expect drain alpha:apply alpha:config alpha:post_interrupt
              prints --failing NotFound kubectl get pod database --namespace "$NAMESPACE"
              await nodewright drain status=complete '!DrainBlocked=True'
              await node drain '!cordoned'
