apiVersion: chainsaw.kyverno.io/v1alpha2
kind: Configuration
metadata:
  name: skyhook
spec:
  execution:
    # One for each worker. Scenarios queue for the workers that they claim.
    parallel: 3
    forceTerminationGracePeriod: 1s
  timeouts:
    apply: 30s
    assert: 2m
    cleanup: 2m
    delete: 2m
    error: 2m
    exec: 2m
  error:
    catch:
      - script:
          content: describe-failure
