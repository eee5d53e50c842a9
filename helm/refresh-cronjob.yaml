# The scheduled job of one declared source. The official chart has no template for a job. See docs/kubernetes.md.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: retention-refresh-shop
spec:
  schedule: "30 2 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          securityContext:
            runAsUser: 1000
            runAsGroup: 1000
          containers:
            - name: refresh
              # The same image as in values.yaml
              image: registry.example.com/trino-retention:0.3.0
              command: [/usr/share/trino-retention/bin/refresh]
              # The chart names its service trino if the release has that name, and otherwise RELEASE-trino
              args: [retention.shop, --, --server, "http://trino:8080", --user, retention]
              resources:
                requests:
                  cpu: 100m
                  memory: 512Mi
                limits:
                  memory: 512Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
