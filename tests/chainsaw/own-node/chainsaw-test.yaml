# The operator drains and reboots the only node that it may run on, as in a cluster of one node.
# It has reapplyOnReboot set, which needs a release of its own too.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: own-node
spec:
  concurrent: false
  bindings:
    - {name: pool, value: own-node}
    - {name: count, value: "1"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}
    - use: {template: ../steps/borrow-release.yaml}

    - name: move the operator to that node
      try:
        - script:
            content: |
              set -eux
              cd "$SKYHOOK_SCRATCH/release"
              helm upgrade nodewright chart.tgz --namespace "$SKYHOOK_NAMESPACE" --values values.yaml --wait \
                --set-json 'controllerManager.selectors={"skyhook.example/pool": "own-node"}' \
                --set-string controllerManager.manager.env.reapplyOnReboot=true
              prints --eventually "^$(pool-nodes own-node)$" \
                kubectl get pods --namespace "$SKYHOOK_NAMESPACE" --selector control-plane --output 'jsonpath={..nodeName}'

    - name: the rollout ends, and its own reboot reapplies nothing
      try:
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: own-node}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: own-node}}
                packages:
                  alpha: {image: skyhook.invalid/probe, version: 1.0.0, interrupt: {type: reboot}}
        - script:
            content: |
              set -eux
              skyhookctl wait own-node
              probe expect own-node alpha:apply alpha:config host:boot alpha:post_interrupt
              await node own-node '!cordoned'

    - name: after somebody else's reboot the package runs again, without another
      try:
        - script:
            content: |
              set -eux
              on-pool own-node systemctl start --no-block reboot.target
              probe expect own-node host:boot alpha:apply alpha:config alpha:post_interrupt
              await nodewright own-node status=complete
              await node own-node '!cordoned'
              probe expect own-node
