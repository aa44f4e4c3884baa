# A node that does not become healthy stays out of service, and stops the rollout.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: health-gate
spec:
  bindings:
    - {name: pool, value: health-gate}
    - {name: count, value: "2"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: the first node misses the timeout, and the second never starts
      try:
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: health-gate}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: health-gate}}
                interruptionBudget: {count: 1}
                rollout:
                  healthGate:
                    nodeConditions: [{type: skyhook.example/GPUHealthy, status: "True"}]
                    timeout: 3s
                packages:
                  alpha: {image: skyhook.invalid/probe, version: 1.0.0, interrupt: {type: noop}}
        - script:
            content: |
              set -eux
              await nodewright health-gate status=erroring nodes=0/2 'Stalled=True.*GPUHealthy'
              node=$(probe held health-gate alpha:post_interrupt 1)
              await node "$node" cordoned label=status=erroring
              probe expect "$node" alpha:apply alpha:config alpha:post_interrupt
              probe expect health-gate
