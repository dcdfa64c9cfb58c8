apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: csv2db
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: csv2db
  policyTypes: [Ingress]
  ingress:
    # Spring Security guards this one.
    - ports:
        - port: http
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: csv2db
      ports:
        - port: discovery
        - port: communication
    - from:
        - namespaceSelector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values: [monitoring, openshift-user-workload-monitoring]
      ports:
        - port: management
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: cluster-load
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: cluster-load
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: cluster-load
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: postgresql
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: postgresql
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - key: app.kubernetes.io/name
                operator: In
                values: [csv2db, cluster-load]
      ports:
        - port: postgresql
