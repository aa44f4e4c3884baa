apiVersion: v1
kind: ServiceAccount
metadata: {name: scraper}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: install-scraper}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: nodewright-metrics-reader}
subjects:
  - {kind: ServiceAccount, name: scraper, namespace: ($namespace)}
