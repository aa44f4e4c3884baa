# A stage that fails or hangs is retried, then parked with its cause, until the spec is fixed.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: failure
spec:
  bindings:
    - {name: pool, value: failure}
    - {name: count, value: "1"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: a failing step is tried twice, and its cause reaches the condition and an event
      try:
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: failure}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: failure}}
                packages:
                  alpha:
                    image: skyhook.invalid/probe
                    version: 1.0.0
                    configMap: {fail: apply}
        - script:
            content: |
              set -eux
              await nodewright failure status=erroring Stalled=True 'PackageFailed=True.*"apply.*exit code 3.*asks apply to fail'
              await event failure JobFailed 'exit code 3'
              probe expect failure alpha:apply alpha:apply
              prints --failing 'exit code 3' skyhookctl wait failure
              test "$(owned failure pods --field-selector status.phase=Failed | wc -l)" -eq 2

    - name: a fix moves it on, to a stage that outlasts its timeout
      try:
        - script:
            content: |
              set -eux
              probe hold failure alpha:apply
              patch-spec failure 'packages: {alpha: {configMap: null, stageTimeout: 6s, gracefulShutdown: 1s}}'
              await nodewright failure status=erroring 'PackageFailed=True.*timed out'
              on-pool failure test ! -e /etc/skyhook-probe/alpha

    - name: with time enough, it completes
      try:
        - script:
            content: |
              set -eux
              probe release failure alpha:apply
              patch-spec failure 'packages: {alpha: {stageTimeout: null}}'
              await nodewright failure status=complete '!PackageFailed=True'
              on-pool failure test -d /etc/skyhook-probe/alpha/config
