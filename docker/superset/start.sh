#!/usr/bin/env bash
# Sets Superset up the first time, imports each dashboard that it has not seen, and then runs it.
# Usage: start.sh DASHBOARD_DIRECTORY
set -euo pipefail
: "${1:?}" "${SUPERSET_HOME:?}" "${SUPERSET_SECRET_KEY:?}" "${SUPERSET_ADMIN_PASSWORD:?}" "${TRINO_ADDRESS:?}"
export FLASK_APP='superset.app:create_app()'

if ! command -v superset >/dev/null; then
    echo "Superset is not on the path. docs/dashboards.md shows how to install it." >&2
    exit 1
fi
# At every start, since the database may be from an earlier release of Superset
superset db upgrade
if [[ ! -f $SUPERSET_HOME/initialized ]]; then
    superset fab create-admin --username admin --password="$SUPERSET_ADMIN_PASSWORD" --firstname Retention --lastname Admin --email admin@localhost
    touch "$SUPERSET_HOME/initialized"
fi
superset init

# An import queries Trino
deadline=$((SECONDS + 300))
until [[ $(curl --silent --noproxy '*' --max-time 5 "http://$TRINO_ADDRESS/v1/info") == *'"starting":false'* ]]; do
    if ((SECONDS > deadline)); then
        echo "Trino at $TRINO_ADDRESS has not started in five minutes." >&2
        exit 1
    fi
    echo "Waiting for Trino at $TRINO_ADDRESS" >&2
    sleep 3
done

for dashboard in "$1"/*.zip; do
    import_marker=$SUPERSET_HOME/$(basename "$dashboard").imported
    if [[ ! -f $import_marker ]]; then
        superset import-dashboards --path "$dashboard" --username admin
        touch "$import_marker"
    fi
done
exec gunicorn --bind "${SUPERSET_ADDRESS:-127.0.0.1:8088}" --threads 8 --timeout 120 "$FLASK_APP"
