# A file changed by hand on a finished node is reported as drift, and then repaired.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: drift
spec:
  bindings:
    - {name: pool, value: drift}
    - {name: count, value: "1"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: the check finds the change, and the rollout still reads complete
      try:
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: drift}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: drift}}
                packages:
                  alpha:
                    image: skyhook.invalid/probe
                    version: 1.0.0
                    configMap: {setting: wanted}
        - script:
            content: |
              set -eux
              probe expect drift alpha:apply alpha:config
              skyhookctl wait drift
              recording cordons drift
              on-pool drift sh -c 'echo edited >/etc/skyhook-probe/alpha/config/setting'
              prints --failing "$(pool-nodes drift)" skyhookctl check drift
              await nodewright drift status=complete Drifted=True
              probe expect drift
              on-pool drift grep -qx edited /etc/skyhook-probe/alpha/config/setting

    - name: Repair runs the package again
      try:
        - script:
            content: |
              set -eux
              patch-spec drift 'drift: {action: Repair}'
              probe expect drift alpha:apply alpha:config
              await nodewright drift status=complete '!Drifted=True'
              on-pool drift grep -qx wanted /etc/skyhook-probe/alpha/config/setting
              test "$(recording most-cordoned drift)" -eq 0
