# Prepares the nodes that an autoscaler adds before they take workloads. See docs/guides/autoscalers.md.
apiVersion: nodewright.nvidia.com/v1alpha1
kind: NodeWright
metadata:
  name: autoscalers
spec:
  nodeSelectors:
    matchLabels:
      skyhook.example/pool: guides
  interruptionBudget:
    count: 1
  runtimeRequired: true
  # Better still, give the node group the taint nodewright.nvidia.com=runtime-required:NoSchedule.
  autoTaintNewNodes: true
  packages:
    marker:
      image: skyhook.invalid/packages/shellscript
      version: 1.0.0
      interrupt:
        type: reboot
      configMap:
        apply.sh: touch /etc/skyhook-autoscalers
        apply_check.sh: test -e /etc/skyhook-autoscalers
