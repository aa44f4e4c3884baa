# Reboots one zone after another, two nodes at a time. See docs/guides/topology.md.
apiVersion: nodewright.nvidia.com/v1alpha1
kind: NodeWright
metadata:
  name: topology
spec:
  nodeSelectors:
    matchLabels:
      skyhook.example/pool: guides
  interruptionBudget:
    count: 2
  rollout:
    topologyKey: topology.kubernetes.io/zone
  packages:
    marker:
      image: skyhook.invalid/packages/shellscript
      version: 1.0.0
      interrupt:
        type: reboot
      configMap:
        apply.sh: touch /etc/skyhook-topology
        apply_check.sh: test -e /etc/skyhook-topology
