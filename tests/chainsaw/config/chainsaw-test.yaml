# Changes to a configMap run config again, and cost the interrupts that their keys name.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: config
spec:
  bindings:
    - {name: pool, value: config}
    - {name: count, value: "1"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: an edit in mid-stage is not lost, and a key with no interrupt cordons nothing
      try:
        - script:
            content: |
              set -eux
              probe hold config alpha:config
              recording cordons config
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: config}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: config}}
                packages:
                  alpha:
                    image: skyhook.invalid/probe
                    version: 1.0.0
                    configMap: {motd: first, net.conf: first, other: first}
                    configInterrupts:
                      "*.conf": {type: service, services: [probe@glob]}
                      net.conf: {type: service, services: [probe@net]}
                      other: {type: service, services: [probe@other]}
        - script:
            content: |
              set -eux
              probe expect config alpha:apply alpha:config
              patch-spec config 'packages: {alpha: {configMap: {motd: second}}}'
              probe release config alpha:config
              skyhookctl wait config
              probe expect config alpha:config
              on-pool config grep -qx second /etc/skyhook-probe/alpha/config/motd
              test "$(recording most-cordoned config)" -eq 0

    - name: every pattern that matches a changed key adds its service, and a removed key leaves the host
      try:
        - script:
            content: |
              set -eux
              patch-spec config 'packages: {alpha: {configMap: {net.conf: second, motd: null}}}'
              skyhookctl wait config
              probe expect config alpha:config service:glob service:net alpha:post_interrupt
              on-pool config grep -qx second /etc/skyhook-probe/alpha/config/net.conf
              on-pool config test ! -e /etc/skyhook-probe/alpha/config/motd
              test "$(recording most-cordoned config)" -eq 1
              await node config '!cordoned'
