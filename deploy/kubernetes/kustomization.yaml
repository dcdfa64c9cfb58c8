apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - postgresql.yaml
  - csv2db.yaml
  - cluster-load.yaml
  - network-policies.yaml

# Add a newName to each, for where you pushed it.
images:
  - name: csv2db
    newTag: 0.2.0
  - name: cluster-load
    newTag: 0.2.0
