# Uncordons a node once its GPUs work, and watches it for ten minutes before the next. See docs/guides/health-gates.md.
apiVersion: nodewright.nvidia.com/v1alpha1
kind: NodeWright
metadata:
  name: health-gate
spec:
  nodeSelectors:
    matchLabels:
      skyhook.example/pool: guides
  interruptionBudget:
    count: 1
  rollout:
    healthGate:
      nodeConditions:
        - {type: GPUHealthy, status: "True"}
      podSelector:
        matchLabels:
          app: nvidia-device-plugin
      timeout: 15m
    soak: 10m
  packages:
    marker:
      image: skyhook.invalid/packages/shellscript
      version: 1.0.0
      interrupt:
        type: reboot
      configMap:
        apply.sh: touch /etc/skyhook-health-gate
        apply_check.sh: test -e /etc/skyhook-health-gate
