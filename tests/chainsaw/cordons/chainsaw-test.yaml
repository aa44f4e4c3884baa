# A cordon that two NodeWrights share lasts until both are done, and somebody else's is never lifted.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: cordons
spec:
  bindings:
    - {name: pool, value: cordons}
    - {name: count, value: "1"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: the first cordons the node, and is disabled halfway
      try:
        - script:
            content: |
              set -eux
              probe hold cordons alpha:apply
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: cordons-first}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: cordons}}
                packages:
                  alpha: {image: skyhook.invalid/probe, version: 1.0.0, interrupt: {type: noop}}
        - script:
            content: |
              set -eux
              probe expect cordons alpha:apply
              skyhookctl disable cordons-first --confirm
              await nodewright cordons-first status=disabled
              probe release cordons alpha:apply

    - name: the second passes it and finishes, and the node stays cordoned
      try:
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: cordons-second}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: cordons}}
                packages:
                  beta:
                    image: skyhook.invalid/probe
                    version: 1.0.0
                    interrupt: {type: noop}
                    configMap: {setting: first}
                    configInterrupts: {setting: {type: noop}}
        - script:
            content: |
              set -eux
              probe expect cordons beta:apply beta:config beta:post_interrupt
              skyhookctl wait cordons-second
              await node cordons cordoned annotation=cordon_cordons-first '!annotation=cordon_cordons-second'

    - name: the last to finish lifts the cordon
      try:
        - script:
            content: |
              set -eux
              skyhookctl enable cordons-first --confirm
              probe expect cordons alpha:config alpha:post_interrupt
              await node cordons '!cordoned' '!annotation=cordon_cordons-first'

    - name: work goes on under an administrator's cordon, which stays
      try:
        - script:
            content: |
              set -eux
              kubectl cordon "$(pool-nodes cordons)"
              patch-spec cordons-second 'packages: {beta: {configMap: {setting: second}}}'
              skyhookctl wait cordons-second
              probe expect cordons beta:config beta:post_interrupt
              await node cordons label=status_cordons-second=complete cordoned '!annotation=cordon_cordons-second'
