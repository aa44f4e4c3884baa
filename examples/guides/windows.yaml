# Reboots nodes only on Saturdays, starting between 02:00 and 06:00 in Berlin. See docs/guides/windows.md.
apiVersion: nodewright.nvidia.com/v1alpha1
kind: NodeWright
metadata:
  name: windows
spec:
  nodeSelectors:
    matchLabels:
      skyhook.example/pool: guides
  interruptionBudget:
    count: 1
  rollout:
    windows:
      - schedule: "0 2 * * SAT"
        duration: 4h
        timeZone: Europe/Berlin
  packages:
    marker:
      image: skyhook.invalid/packages/shellscript
      version: 1.0.0
      interrupt:
        type: reboot
      configMap:
        apply.sh: touch /etc/skyhook-windows
        apply_check.sh: test -e /etc/skyhook-windows
