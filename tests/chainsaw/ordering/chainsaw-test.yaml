# NodeWrights run by priority: node by node, or behind a barrier for all nodes.
# The priorities are above the default, so that the barrier holds up no other scenario.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: ordering
spec:
  bindings:
    - {name: pool, value: ordering}
    - {name: count, value: "2"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: one node goes on to the second NodeWright while the other is at the first
      try:
        - script:
            content: |
              set -eux
              probe hold ordering/2 alpha:apply
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: ordering-z}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: ordering}}
                priority: 901
                packages:
                  alpha: {image: skyhook.invalid/probe, version: 1.0.0}
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: ordering-y}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: ordering}}
                priority: 902
                sequencing: all
                packages:
                  beta: {image: skyhook.invalid/probe, version: 1.0.0}
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: ordering-x}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: ordering}}
                priority: 903
                packages:
                  gamma: {image: skyhook.invalid/probe, version: 1.0.0}
        - script:
            content: |
              set -eux
              probe expect ordering/1 alpha:apply alpha:config beta:apply beta:config
              probe expect ordering/2 alpha:apply

    - name: neither starts the third until both are done with the second
      try:
        - script:
            content: |
              set -eux
              probe hold ordering/2 beta:config
              probe release ordering/2 alpha:apply
              probe expect ordering/2 alpha:config beta:apply beta:config
              await nodewright ordering-x status=waiting nodes=0/2
              probe expect ordering
              probe release ordering/2 beta:config
              skyhookctl wait ordering-x
              probe expect ordering gamma:apply gamma:config
