# A new node is tainted once, an untolerated taint blocks it, and bring-up may end in a cordon.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: taints
spec:
  bindings:
    - {name: pool, value: taints}
    - {name: count, value: "1"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: the node is tainted, and blocked by a taint of its own
      try:
        - script:
            content: |
              set -eux
              kubectl taint node "$(pool-nodes taints)" skyhook.example/gpu:NoSchedule
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: taints}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: taints}}
                runtimeRequired: true
                autoTaintNewNodes: true
                runtimeRequiredCordonAfter: true
                packages:
                  alpha: {image: skyhook.invalid/probe, version: 1.0.0}
        - script:
            content: |
              set -eux
              await nodewright taints status=blocked TaintNotTolerable=True
              await node taints taint=nodewright.nvidia.com annotation=autoTaint_nodewright.nvidia.com
              probe expect taints

    - name: a toleration lets it finish, and a cordon takes the taint's place
      try:
        - script:
            content: |
              set -eux
              patch-spec taints 'additionalTolerations: [{key: skyhook.example/gpu, operator: Exists}]'
              probe expect taints alpha:apply alpha:config
              await node taints '!taint=nodewright.nvidia.com' cordoned annotation=runtimeRequiredCordon
              kubectl uncordon "$(pool-nodes taints)"
              await node taints '!annotation=runtimeRequiredCordon'

    - name: a later NodeWright does not taint it again
      try:
        - script:
            content: |
              set -eux
              probe hold taints beta:apply
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: taints-later}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: taints}}
                runtimeRequired: true
                autoTaintNewNodes: true
                additionalTolerations: [{key: skyhook.example/gpu, operator: Exists}]
                packages:
                  beta: {image: skyhook.invalid/probe, version: 1.0.0}
        - script:
            content: |
              set -eux
              probe expect taints beta:apply
              await node taints label=status_taints-later=in_progress '!taint=nodewright.nvidia.com' '!cordoned'
              probe release taints beta:apply
              skyhookctl wait taints-later
