# The rollout of `make demo`: a package changes and reboots real hosts one at a time, under a live workload.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: rollout
spec:
  bindings:
    - {name: pool, value: demo}
    - {name: count, value: "2"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: start the workload
      try:
        - apply:
            file: ../../../examples/demo/workload.yaml
        - script:
            content: |
              set -eu
              kubectl rollout status --namespace "$NAMESPACE" deployment/web
              on-pool demo cp /proc/sys/kernel/random/boot_id /etc/skyhook-old-boot-id
              recording cordons demo
              recording replicas demo "$NAMESPACE" app=web

    - name: roll out
      try:
        - apply:
            file: ../../../examples/demo/nodewright.yaml
        - script:
            content: skyhookctl status demo --watch
        - assert:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata:
                name: demo
              status:
                status: complete
                completeNodes: 2/2
                observedGeneration: 1

    - name: each host has the file and has rebooted
      try:
        - script:
            content: |
              set -eux
              on-pool demo grep -qx 'Hello from Skyhook' /etc/skyhook-demo/message
              on-pool demo sh -c 'test "$(cat /etc/skyhook-old-boot-id)" != "$(cat /proc/sys/kernel/random/boot_id)"'

    - name: one node was out at a time, the workload stayed up, and no cordon is left
      try:
        - script:
            content: |
              set -eux
              test "$(recording most-cordoned demo)" -eq 1
              test "$(recording fewest-ready demo)" -ge 1
              await node demo '!cordoned'
