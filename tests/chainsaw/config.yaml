apiVersion: chainsaw.kyverno.io/v1alpha2
kind: Configuration
metadata:
  name: skyhook
spec:
  execution:
    # More than there are workers, so that a scenario is ready for each that comes free.
    parallel: 5
    forceTerminationGracePeriod: 1s
  timeouts:
    apply: 30s
    assert: 2m
    cleanup: 2m
    delete: 2m
    error: 2m
    # Each wait in a script has a limit of its own.
    exec: 15m
  error:
    catch:
      - script:
          content: describe-failure
