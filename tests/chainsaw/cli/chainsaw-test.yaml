# The commands that an administrator steers a rollout with, against real pods.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: cli
spec:
  bindings:
    - {name: pool, value: cli}
    - {name: count, value: "2"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: an ignored node is left out
      try:
        - script:
            content: |
              set -eux
              skyhookctl node ignore "$(pool-nodes cli/2)"
              probe hold cli/1 alpha:apply
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: cli}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: cli}}
                packages:
                  alpha: {image: skyhook.invalid/probe, version: 1.0.0, gracefulShutdown: 1s}
        - script:
            content: |
              set -eux
              probe expect cli/1 alpha:apply
              await nodewright cli NodesIgnored=True
              prints 'alpha +1.0.0 +apply +in_progress' skyhookctl package status alpha --nodewright cli
              prints ignore skyhookctl explain cli

    - name: pause stops the running stage, and resume starts it again
      try:
        - script:
            content: |
              set -eux
              skyhookctl pause cli --confirm
              await nodewright cli status=paused
              prints --eventually '!.' owned cli pods
              prints --failing '!.' on-node "$(pool-nodes cli/1)" pgrep --full 'note alpha:apply'
              probe release cli/1 alpha:apply
              probe expect cli
              skyhookctl node unignore "$(pool-nodes cli/2)"
              skyhookctl resume cli --confirm
              probe expect cli alpha:apply alpha:config
              await nodewright cli status=complete nodes=2/2

    - name: the reading commands show the nodes, and the pods' logs
      try:
        - script:
            content: |
              set -eux
              node=$(pool-nodes cli/1)
              prints 'Summary: 2 nodes .2 complete' skyhookctl node list --nodewright cli
              prints "^$node +cli +complete +1/1" kubectl nodewright node status "$node" --nodewright cli
              prints '^alpha passed apply_check$' skyhookctl package logs alpha --nodewright cli --node "$node"
              prints '!passed apply' skyhookctl package logs alpha --nodewright cli --stage config
              prints config skyhookctl history "$node"
              prints 'operator:.*[0-9]' skyhookctl version

    - name: a rerun and a node reset reach only the node that they name
      try:
        - script:
            content: |
              set -eux
              skyhookctl package rerun alpha --nodewright cli --node "$(pool-nodes cli/1)" --stage config --confirm
              skyhookctl node reset "$(pool-nodes cli/2)" --nodewright cli --confirm
              probe expect cli/2 alpha:apply alpha:config
              probe expect cli/1 alpha:config
              await nodewright cli status=complete

    - name: a reset installs again on every node
      try:
        - script:
            content: |
              set -eux
              prints 'Successfully reset 2 node' skyhookctl reset cli --confirm
              probe expect cli alpha:apply alpha:config
              await nodewright cli status=complete
