#!/usr/bin/env bash
# Creates the sample tables, declares them, installs both sets of views, and writes a dashboard for each source. It is idempotent.
# Usage: install.sh SERVER SHARE_DIRECTORY DASHBOARD_DIRECTORY
set -euo pipefail
server=$1 share_directory=$2 dashboard_directory=$3
demo_directory=$(dirname "${BASH_SOURCE[0]}")
connection=(--server "$server" --user admin --catalog hive)

for script in "$demo_directory"/{events,declare,subscriptions,sources}.sql "$share_directory"/views/{warehouse,firebase}/views.sql; do
    trino "${connection[@]}" --file "$script"
done
if [[ -z $(trino "${connection[@]}" --execute "SHOW TABLES FROM iceberg.analytics LIKE 'app_store'") ]]; then
    "$share_directory"/bin/refresh retention.app --first-load -- "${connection[@]}"
fi
for source in app billing warehouse firebase; do
    java -cp "$share_directory/dashboard/*" io.trinoretention.cli.dashboard.DashboardCommand "retention.$source" \
        --jdbc "jdbc:trino://$server?user=admin" --output "$dashboard_directory/$source.zip"
done
