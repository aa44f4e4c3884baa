# A node is cordoned, waits for its protected pods and is drained; then its packages share one reboot.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: interrupt
spec:
  bindings:
    - {name: pool, value: interrupt}
    - {name: count, value: "1"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: a protected pod holds the drain, and no stage starts
      try:
        - script:
            content: |
              set -eux
              start-pod interrupt training
              start-pod interrupt web
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: interrupt}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: interrupt}}
                podNonInterruptLabels: {matchLabels: {app: training}}
                packages:
                  alpha:
                    image: skyhook.invalid/probe
                    version: 1.0.0
                    interrupt: {type: service, services: [probe@outranked]}
                  beta:
                    image: skyhook.invalid/probe
                    version: 1.0.0
                    interrupt: {type: reboot}
        - script:
            content: |
              set -eux
              await nodewright interrupt 'Blocked=True NonInterruptPodsRunning'
              await node interrupt cordoned annotation=cordon_interrupt
              prints '^training .*Running' kubectl get pods --namespace "$NAMESPACE"
              prints '^web .*Running' kubectl get pods --namespace "$NAMESPACE"
              probe expect interrupt

    - name: once it has left, the other pod is evicted before the first stage
      try:
        - script:
            content: |
              set -eux
              probe hold interrupt alpha:apply beta:apply
              kubectl delete pod training --namespace "$NAMESPACE"
              probe expect-any-order interrupt alpha:apply beta:apply
              prints --failing NotFound kubectl get pod web --namespace "$NAMESPACE"

    - name: the reboot outranks the restart, and happens once, after both configs
      try:
        - script:
            content: |
              set -eux
              probe hold interrupt alpha:post_interrupt beta:post_interrupt alpha:config beta:config
              probe release interrupt alpha:apply beta:apply
              probe expect-any-order interrupt alpha:config beta:config
              probe release interrupt alpha:config beta:config
              probe expect-any-order interrupt host:boot alpha:post_interrupt beta:post_interrupt
              await node interrupt cordoned
              probe release interrupt alpha:post_interrupt beta:post_interrupt
              skyhookctl wait interrupt
              await node interrupt '!cordoned' '!annotation=cordon_interrupt'
              probe expect interrupt
