apiVersion: nodewright.nvidia.com/v1alpha1
kind: NodeWright
metadata:
  name: PACKAGE-NAME
spec:
  nodeSelectors:
    matchLabels:
      PACKAGE-NAME: enabled # kubectl label node NODE PACKAGE-NAME=enabled
  interruptionBudget:
    count: 1
  packages:
    PACKAGE-NAME:
      image: registry.example.com/PACKAGE-NAME # where you pushed it; the version is the tag
      version: 1.0.0
      configMap:
        message: |
          Hello from PACKAGE-NAME
