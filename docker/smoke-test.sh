#!/usr/bin/env bash
# Builds the images, starts the compose file, and checks that a declaration and the dashboard survive a restart.
set -euo pipefail

if ! docker info >/dev/null 2>&1; then
    echo "Skipped: the compose file is not started, because no Docker engine runs here." >&2
    exit 0
fi
SUPERSET_SECRET_KEY=$(openssl rand -hex 32)
SUPERSET_ADMIN_PASSWORD=$(openssl rand -hex 8)
export SUPERSET_SECRET_KEY SUPERSET_ADMIN_PASSWORD

# a separate project name, so that removing the volumes deletes no user's data
run_compose() {
    docker compose --project-name trino-retention-smoke-test --file "$(dirname "${BASH_SOURCE[0]}")/compose.yaml" "$@"
}
trap 'run_compose down --volumes' EXIT

start_services() {
    run_compose up --build --detach
    curl --silent --fail --retry 100 --retry-delay 5 --retry-all-errors http://127.0.0.1:8088/health
}

start_services
run_compose exec -T trino trino --execute "CREATE SCHEMA retention.smoke WITH (source = 'hive.app.events')"
run_compose down
start_services
query="SELECT sum(cohort_size) FROM TABLE(retention(TABLE(retention.smoke.activity), 'year', 0))"
[[ $(run_compose exec -T trino trino --execute "$query") == '"10000"' ]]
run_compose exec -T superset test -f /app/superset_home/app.zip.imported
echo "The compose file works."
