# A node that a legacy Skyhook had finished is adopted untouched, then upgraded and downgraded.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: upgrade
spec:
  bindings:
    - {name: pool, value: upgrade}
    - {name: count, value: "1"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: state under the legacy keys is imported, and nothing runs
      try:
        - script:
            content: |
              set -eux
              kubectl annotate node "$(pool-nodes upgrade)" skyhook.nvidia.com/status_upgrade=complete \
                'skyhook.nvidia.com/nodeState_upgrade={"alpha|1.0.0":{"name":"alpha","version":"1.0.0","image":"skyhook.invalid/probe","stage":"config","state":"complete"}}'
        - apply:
            resource:
              apiVersion: skyhook.nvidia.com/v1alpha1
              kind: Skyhook
              metadata: {name: upgrade}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: upgrade}}
                packages:
                  alpha:
                    image: skyhook.invalid/probe
                    version: 1.0.0
                    configMap: {greeting: old}
        - script:
            content: |
              set -eux
              await nodewright upgrade status=complete nodes=1/1
              await node upgrade annotation=nodeState_upgrade
              probe expect upgrade

    - name: a higher version runs upgrade in place of apply, with its own config
      try:
        - script:
            content: |
              set -eux
              kubectl patch skyhook upgrade --type merge --patch 'spec: {packages: {alpha: {version: 2.0.0, configMap: {greeting: new}}}}'
              probe expect upgrade alpha:upgrade alpha:config
              skyhookctl wait upgrade
              on-pool upgrade grep -qx 2.0.0 /etc/skyhook-probe/alpha/version
              on-pool upgrade grep -qx new /etc/skyhook-probe/alpha/config/greeting
              prints '!alpha +1.0.0' skyhookctl package status alpha --nodewright upgrade

    - name: the NodeWright outlives the Skyhook; a lower version installs from apply, and the higher entry stays
      try:
        - script:
            content: |
              set -eux
              kubectl delete skyhook upgrade --timeout=2m
              patch-spec upgrade 'packages: {alpha: {version: 1.1.0}}'
              skyhookctl wait upgrade
              probe expect upgrade alpha:apply alpha:config
              on-pool upgrade grep -qx 1.1.0 /etc/skyhook-probe/alpha/version
              prints 'alpha +2.0.0 +config +complete' skyhookctl package status alpha --nodewright upgrade

    - name: the host keeps only the latest copy of the package
      try:
        - script:
            content: |
              set -eux
              prints '^/var/lib/skyhook/upgrade/alpha-1.1.0-[^ ]*$' on-pool upgrade sh -c 'echo /var/lib/skyhook/upgrade/alpha-*'
