# An uninstall that is withdrawn ends in an installed package, whether its stage or its interrupt was running.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: uninstall-cancel
spec:
  bindings:
    - {name: pool, value: uninstall-cancel}
    - {name: count, value: "1"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: withdrawn during the uninstall stage, it installs again
      try:
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: uninstall-cancel}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: uninstall-cancel}}
                packages:
                  alpha:
                    image: skyhook.invalid/probe
                    version: 1.0.0
                    gracefulShutdown: 1s
                    uninstall: {enabled: true}
        - script:
            content: |
              set -eux
              probe expect uninstall-cancel alpha:apply alpha:config
              probe hold uninstall-cancel alpha:uninstall
              patch-spec uninstall-cancel 'packages: {alpha: {uninstall: {apply: true}}}'
              probe expect uninstall-cancel alpha:uninstall
              patch-spec uninstall-cancel 'packages: {alpha: {uninstall: {apply: false}}}'
              await nodewright uninstall-cancel status=in_progress
              probe release uninstall-cancel alpha:uninstall
              skyhookctl wait uninstall-cancel
              probe expect uninstall-cancel alpha:apply alpha:config

    - name: withdrawn during the interrupt, it lets that finish first
      try:
        - script:
            content: |
              set -eux
              probe hold uninstall-cancel service:daemon
              patch-spec uninstall-cancel 'packages: {alpha: {uninstall: {apply: true}, interrupt: {type: service, services: [probe@daemon]}}}'
              probe expect uninstall-cancel alpha:uninstall service:daemon
              await node uninstall-cancel cordoned
              patch-spec uninstall-cancel 'packages: {alpha: {uninstall: {apply: false, enabled: false}, interrupt: null}}'
              await nodewright uninstall-cancel status=in_progress UninstallInProgress=True
              probe expect uninstall-cancel
              probe release uninstall-cancel service:daemon
              skyhookctl wait uninstall-cancel
              probe expect uninstall-cancel alpha:apply alpha:config
              on-pool uninstall-cancel test -d /etc/skyhook-probe/alpha/config
              await node uninstall-cancel '!cordoned'
