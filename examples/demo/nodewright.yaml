# Writes a file on each selected host and reboots it, one node at a time.
apiVersion: nodewright.nvidia.com/v1alpha1
kind: NodeWright
metadata:
  name: demo
spec:
  nodeSelectors:
    matchLabels:
      skyhook.example/pool: demo
  interruptionBudget:
    count: 1
  packages:
    greeting:
      image: skyhook.invalid/packages/shellscript
      version: 1.0.0
      interrupt:
        type: reboot
      # A later change to the message reboots too.
      configInterrupts:
        message:
          type: reboot
      # Each key becomes a file. The scripts run on the host, as root; a failed check fails its stage.
      configMap:
        message: Hello from Skyhook
        apply.sh: mkdir -p /etc/skyhook-demo
        apply_check.sh: test -d /etc/skyhook-demo
        config.sh: cp "$SKYHOOK_DIR/configmaps/message" /etc/skyhook-demo/message
        config_check.sh: cmp "$SKYHOOK_DIR/configmaps/message" /etc/skyhook-demo/message
        post_interrupt_check.sh: test -s /etc/skyhook-demo/message
