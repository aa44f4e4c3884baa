# The chart's values on kind. The operator stays on the control plane, which no example drains or reboots.
controllerManager:
  replicas: 1
  selectors:
    node-role.kubernetes.io/control-plane: ""
  tolerations:
    - key: node-role.kubernetes.io/control-plane
      operator: Exists
      effect: NoSchedule
