# Writes a file, checks it every six hours, and writes it again if it has changed. See docs/guides/drift.md.
apiVersion: nodewright.nvidia.com/v1alpha1
kind: NodeWright
metadata:
  name: drift
spec:
  nodeSelectors:
    matchLabels:
      skyhook.example/pool: guides
  interruptionBudget:
    count: 1
  drift:
    interval: 6h
    action: Repair
    maxConcurrent: 2
  packages:
    motd:
      image: skyhook.invalid/packages/shellscript
      version: 1.0.0
      configMap:
        message: Managed by Skyhook
        config.sh: cp "$SKYHOOK_DIR/configmaps/message" /etc/skyhook-drift
        config_check.sh: cmp "$SKYHOOK_DIR/configmaps/message" /etc/skyhook-drift
