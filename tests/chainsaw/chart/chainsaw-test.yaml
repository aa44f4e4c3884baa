# One rollout goes on through all that can happen to the operator. No stage runs twice, and one node is out at a time.
# Each mishap comes while a stage is held, so it is in mid-rollout however fast the machine is.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: chart
spec:
  concurrent: false
  bindings:
    - {name: pool, value: chart}
    - {name: count, value: "3"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}
    - use: {template: ../steps/borrow-release.yaml}

    - name: install from the packaged chart, outside the checkout
      try:
        - script:
            content: |
              set -eux
              cd "$SKYHOOK_SCRATCH/release"
              helm uninstall nodewright --namespace "$SKYHOOK_NAMESPACE" --wait
              helm install nodewright chart.tgz --namespace "$SKYHOOK_NAMESPACE" --values values.yaml --wait \
                --set controllerManager.replicas=2
              recording cordons chart
              probe hold chart alpha:apply service:daemon
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: chart}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: chart}}
                interruptionBudget: {count: 1}
                packages:
                  alpha:
                    image: skyhook.invalid/probe
                    version: 1.0.0
                    interrupt: {type: service, services: [probe@daemon]}

    - name: on the first node, helm upgrade and helm rollback
      try:
        - script:
            content: |
              set -eux
              node=$(probe held chart alpha:apply 1)
              probe release "$node" alpha:apply
              helm upgrade nodewright "$SKYHOOK_SCRATCH/release/chart.tgz" --namespace "$SKYHOOK_NAMESPACE" --wait \
                --reuse-values --set controllerManager.manager.env.logLevel=debug
              probe expect "$node" alpha:apply alpha:config service:daemon

              probe release "$node" service:daemon
              helm rollback nodewright --namespace "$SKYHOOK_NAMESPACE" --wait
              prints '!debug' kubectl get deployments --namespace "$SKYHOOK_NAMESPACE" --output 'jsonpath={..env}'
              probe expect "$node" alpha:post_interrupt

    - name: on the second, the leader is killed and the API server restarts
      try:
        - script:
            content: |
              set -eux
              node=$(probe held chart alpha:apply 1)
              crash-pod "$SKYHOOK_NAMESPACE" "$(operator-leader)"
              probe release "$node" alpha:apply
              probe expect "$node" alpha:apply alpha:config service:daemon
              test "$(recording most-cordoned chart)" -eq 1

              # The restart ends the recording, so the hold keeps this node's slot taken until there is a new one.
              crash-pod kube-system kube-apiserver-skyhook-e2e-control-plane
              prints --eventually '^ok$' kubectl get --raw /readyz
              recording cordons chart
              probe release "$node" service:daemon
              probe expect "$node" alpha:post_interrupt

    - name: on the third, helm uninstall leaves all as it is, and a new release finishes the work
      try:
        - script:
            content: |
              set -eux
              cd "$SKYHOOK_SCRATCH/release"
              node=$(probe held chart alpha:apply 1)
              helm uninstall nodewright --namespace "$SKYHOOK_NAMESPACE" --wait
              prints --eventually '!.' kubectl get pods --namespace "$SKYHOOK_NAMESPACE" --selector control-plane --output name
              probe release "$node" alpha:apply service:daemon
              prints --eventually '!.' owned chart pods --field-selector status.phase!=Succeeded
              probe expect "$node" alpha:apply
              await node "$node" cordoned annotation=cordon_chart

              helm install nodewright chart.tgz --namespace "$SKYHOOK_NAMESPACE" --values values.yaml --wait
              probe expect "$node" alpha:config service:daemon alpha:post_interrupt

    - name: nothing else ran, and the budget held
      try:
        - script:
            content: |
              set -eux
              await nodewright chart status=complete nodes=3/3
              await node chart '!cordoned'
              probe expect chart
              test "$(recording most-cordoned chart)" -eq 1
