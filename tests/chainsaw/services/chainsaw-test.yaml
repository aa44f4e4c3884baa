# A service interrupt reloads systemd before it restarts anything, and one that keeps failing is ended.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: services
spec:
  bindings:
    - {name: pool, value: services}
    - {name: count, value: "1"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: a restart that keeps failing parks the node, cordoned
      try:
        - script:
            content: |
              set -eux
              # Systemd keeps a running unit as it read it, so only a reload shows it the package's edit.
              unit='[Service]\nType=oneshot\nRemainAfterExit=yes\nExecStart=/bin/true'
              on-pool services sh -c "printf '$unit' >/etc/systemd/system/probe-edited.service"
              on-pool services sh -c 'systemctl daemon-reload && systemctl restart probe-edited'
              probe break services service:flaky
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: services}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: services}}
                packages:
                  alpha:
                    image: skyhook.invalid/probe
                    version: 1.0.0
                    interrupt: {type: service, services: [probe@flaky]}
                  editor:
                    image: skyhook.invalid/packages/shellscript
                    version: 1.0.0
                    interrupt: {type: service, services: [probe-edited]}
                    configMap:
                      config.sh: sed -i 's|/bin/true|/etc/skyhook-probe/note service:edited|' /etc/systemd/system/probe-edited.service
        - script:
            content: |
              set -eux
              await nodewright services status=erroring 'PackageFailed=True.*restart probe@flaky'
              await event services RestartLimitExceeded
              await node services cordoned
              prints '^alpha:apply alpha:config service:edited( service:flaky){2,}$' on-pool services xargs --arg-file /etc/skyhook-probe/journal

    - name: a rerun of the interrupt finishes both packages
      try:
        - script:
            content: |
              set -eux
              probe mend services service:flaky
              skyhookctl package rerun alpha --nodewright services --node "$(pool-nodes services)" --stage interrupt --confirm
              probe await services alpha:post_interrupt
              await nodewright services status=complete
              await node services '!cordoned'
