# The runtime-required taint, under either key, is lifted from each node when nothing required is left to do there.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: bring-up
spec:
  bindings:
    - {name: pool, value: bring-up}
    - {name: count, value: "2"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: the taint is lifted node by node
      try:
        - script:
            content: |
              set -eux
              kubectl taint node "$(pool-nodes bring-up/1)" skyhook.nvidia.com=runtime-required:NoSchedule
              kubectl taint node "$(pool-nodes bring-up/2)" nodewright.nvidia.com=runtime-required:NoSchedule skyhook.example/gpu:NoSchedule
              probe hold bring-up/2 alpha:config
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: bring-up}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: bring-up}}
                runtimeRequired: true
                additionalTolerations: [{key: skyhook.example/gpu, operator: Exists}]
                packages:
                  alpha: {image: skyhook.invalid/probe, version: 1.0.0}
        - script:
            content: |
              set -eux
              probe expect bring-up alpha:apply alpha:config
              await node bring-up/1 '!taint=skyhook.nvidia.com' label=bootstrapped=true
              on-pool bring-up/1 test -d /etc/skyhook-probe/alpha/config
              await node bring-up/2 taint=nodewright.nvidia.com '!label=bootstrapped=true'

    - name: an unfinished NodeWright keeps it there
      try:
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: bring-up-unfinished}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: bring-up}}
                runtimeRequired: true
                deploymentPolicy: missing
                packages:
                  beta: {image: skyhook.invalid/probe, version: 1.0.0}
        - script:
            content: |
              set -eux
              await nodewright bring-up-unfinished status=blocked DeploymentPolicyNotFound=True
              probe release bring-up/2 alpha:config
              skyhookctl wait bring-up
              await node bring-up/2 label=status_bring-up=complete taint=nodewright.nvidia.com

    - name: deleting that one lifts this taint and no other
      try:
        - script:
            content: |
              set -eux
              kubectl delete nodewright bring-up-unfinished --timeout=2m
              await node bring-up/2 '!taint=nodewright.nvidia.com' taint=skyhook.example/gpu
              probe expect bring-up
