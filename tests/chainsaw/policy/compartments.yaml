spec:
  compartments:
    - name: fleet
      selector: {matchLabels: {skyhook.example/pool: policy}}
      # The budget caps a batch that the strategy would make larger.
      budget: {count: 1}
      strategy: {exponential: {initialBatch: 2}}
    - name: canary
      selector: {matchLabels: {skyhook.example/canary: "true"}}
      budget: {count: 1}
      strategy: {fixed: {}}
