# Values for the official chart trino/trino. See docs/kubernetes.md.

# The image of docker/Dockerfile, which has the plugin. Set the registry that you pushed it to.
image:
  repository: registry.example.com/trino-retention
  tag: 0.3.0

# The chart mounts its own files over the image's /etc/trino, so the catalog and sql.path are repeated here
catalogs:
  retention: |
    connector.name=retention
    retention.sources-dir=/etc/trino-retention/sources

additionalConfigProperties:
  - sql.path=retention.system

coordinator:
  configMounts:
    # No subPath, with which Kubernetes would not update the files
    - name: retention-sources
      configMap: retention-sources
      path: /etc/trino-retention/sources
