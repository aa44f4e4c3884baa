# A NodeWright from creation to deletion: dependencies, Jobs, node labels, an added package, metrics.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: install
spec:
  bindings:
    - {name: pool, value: install}
    - {name: count, value: "1"}
  steps:
    - use: {template: ../steps/claim-nodes.yaml}

    - name: a dependency runs first, with no cordon
      try:
        - script:
            content: |
              set -eux
              probe hold install beta:apply
        - apply:
            resource:
              apiVersion: nodewright.nvidia.com/v1alpha1
              kind: NodeWright
              metadata: {name: install}
              spec:
                nodeSelectors: {matchLabels: {skyhook.example/pool: install}}
                packages:
                  alpha:
                    image: skyhook.invalid/probe
                    version: 1.0.0
                    dependsOn: {beta: 1.0.0}
                    configMap: {greeting: hello}
                  beta: {image: skyhook.invalid/probe, version: 1.0.0}
        - script:
            content: |
              set -eux
              probe await install beta:apply
              await node install label=status=in_progress label=status_install=in_progress '!cordoned'
              probe release install beta:apply
              skyhookctl wait install
              probe expect install beta:apply beta:config alpha:apply alpha:config
              on-pool install grep -qx hello /etc/skyhook-probe/alpha/config/greeting

    - name: the finished Jobs are kept, marked and due to expire
      try:
        - script:
            content: |
              set -eux
              prints --eventually '^(true/3600 ){4}$' owned install jobs --output \
                'jsonpath={range .items[*]}{.metadata.annotations.nodewright\.nvidia\.com/state-recorded}/{.spec.ttlSecondsAfterFinished} {end}'

    - name: an added package runs alone, and the node stays bootstrapped
      try:
        - script:
            content: |
              set -eux
              bootstrapped_at() {
                kubectl get node "$(pool-nodes install)" --output 'jsonpath={.metadata.annotations.nodewright\.nvidia\.com/bootstrappedAt}'
              }
              await node install label=status=complete label=bootstrapped=true annotation=bootstrappedAt
              first=$(bootstrapped_at)

              probe hold install gamma:apply
              patch-spec install 'packages: {gamma: {image: skyhook.invalid/probe, version: 1.0.0}}'
              await node install label=status=in_progress label=bootstrapped=true
              probe release install gamma:apply
              skyhookctl wait install
              probe expect install gamma:apply gamma:config
              test "$(bootstrapped_at)" = "$first"

    - name: only an authorised account reads the metrics
      try:
        - apply:
            file: scraper.yaml
        - script:
            content: |
              set -eux
              prints --eventually '^nodewright_status.nodewright_name="install",status="complete". 1$' operator-metrics scraper
              prints --failing 403 operator-metrics default

    - name: deletion removes its objects and its metrics, and leaves the host alone
      try:
        - script:
            content: |
              set -eux
              prints . owned install configmaps
              kubectl delete nodewright install --timeout=2m
              prints --eventually '!.' owned install jobs,pods,configmaps
              prints --eventually '!_name="install"' operator-metrics scraper
              await node install '!label=status_install' annotation=nodeState_install
              probe expect install
              on-pool install test -d /etc/skyhook-probe/alpha
