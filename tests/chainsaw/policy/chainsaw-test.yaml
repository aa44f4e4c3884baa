# A DeploymentPolicy sets the size of each batch, within its budget, and halts a rollout that fails.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: policy
spec:
  concurrent: false
  bindings:
    - {name: pool, value: policy}
    - {name: count, value: "3"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: linear batches grow
      try:
        - script:
            content: |
              set -eux
              probe hold policy alpha:config
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: DeploymentPolicy
              metadata: {name: policy}
              spec:
                default:
                  budget: {count: 3}
                  strategy: {linear: {initialBatch: 1, delta: 1}}
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: policy}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: policy}}
                deploymentPolicy: policy
                packages:
                  alpha: {image: skyhook.invalid/probe, version: 1.0.0}
        - script:
            content: |
              set -eux
              probe wave policy alpha:config 1
              probe wave policy alpha:config 2
              skyhookctl wait policy

    - name: a new version starts again from the first batch; exponential batches grow too
      try:
        - script:
            content: |
              set -eux
              probe hold policy alpha:config
              kubectl patch deploymentpolicies.nodewright.nvidia.com policy --type merge --patch \
                'spec: {default: {strategy: {linear: null, exponential: {initialBatch: 1}}}}'
              patch-spec policy 'packages: {alpha: {version: 1.1.0}}'
              probe wave policy alpha:config 1
              probe wave policy alpha:config 2
              skyhookctl wait policy

    - name: a node that matches two compartments joins the safer; they run side by side, each under its own budget
      try:
        - script:
            content: |
              set -eux
              probe hold policy alpha:config
              kubectl label node "$(pool-nodes policy/3)" skyhook.example/canary=true
              kubectl patch deploymentpolicies.nodewright.nvidia.com policy --type merge --patch-file compartments.yaml
              patch-spec policy 'packages: {alpha: {version: 2.0.0}}'
              probe await policy/3 alpha:config
              probe wave policy alpha:config 2
              probe wave policy alpha:config 1
              skyhookctl wait policy
              prints '^1 2$' kubectl get nodewright policy --output \
                'jsonpath={.status.compartmentStatuses.canary.matched} {.status.compartmentStatuses.fleet.matched}'
              on-pool policy grep -qx 2.0.0 /etc/skyhook-probe/alpha/version

    - name: a failed batch halts the rollout until its batches are reset
      try:
        - script:
            content: |
              set -eux
              kubectl patch deploymentpolicies.nodewright.nvidia.com policy --type merge --patch \
                'spec: {compartments: null, default: {strategy: {exponential: null, fixed: {failureThreshold: 1}}}}'
              probe break policy alpha:config
              patch-spec policy 'packages: {alpha: {configMap: {setting: new}}}'
              await nodewright policy status=erroring Stalled=True
              await event policy Halt
              test "$(on-pool policy sh -c 'cat /etc/skyhook-probe/journal' | xargs)" = 'alpha:config alpha:config'

              probe mend policy alpha:config
              skyhookctl deployment-policy reset policy --confirm
              await nodewright policy nodes=2/3
              test "$(on-pool policy find /etc/skyhook-probe -name setting | wc -l)" -eq 2
