# For a scenario that changes the operator's release, and so runs alone. It finds the packaged chart and the
# release's values in $SKYHOOK_SCRATCH/release, and the release is put back afterwards.
apiVersion: chainsaw.kyverno.io/v1alpha1
kind: StepTemplate
metadata:
  name: borrow-release
spec:
  try:
    - script:
        content: |
          set -eu
          rm -rf "$SKYHOOK_SCRATCH/release"
          helm package ../../../chart --destination "$SKYHOOK_SCRATCH/release"
          cd "$SKYHOOK_SCRATCH/release"
          mv ./*.tgz chart.tgz
          helm get values nodewright --namespace "$SKYHOOK_NAMESPACE" --output yaml >values.yaml
  cleanup:
    - script:
        content: |
          set -eu
          cd "$SKYHOOK_SCRATCH/release"
          helm upgrade --install nodewright chart.tgz --namespace "$SKYHOOK_NAMESPACE" --values values.yaml --wait
