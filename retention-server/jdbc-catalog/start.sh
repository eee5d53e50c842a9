#!/usr/bin/env bash
# Creates a PostgreSQL database in the working directory, with the tables of Iceberg's JDBC catalog, and serves it on loopback.
# Usage: start.sh POSTGRESQL_BIN_DIRECTORY PORT
set -euo pipefail

"$1/initdb" --pgdata database --username postgres --auth trust --no-sync
# Trino does not create these tables. In single-user mode, each line is a statement.
"$1/postgres" --single -D database -c exit_on_error=on postgres <<SQL
CREATE TABLE iceberg_namespace_properties (catalog_name text, namespace text, property_key text, property_value text, \
    PRIMARY KEY (catalog_name, namespace, property_key))
CREATE TABLE iceberg_tables (catalog_name text, table_namespace text, table_name text, metadata_location text, previous_metadata_location text, \
    iceberg_type text, PRIMARY KEY (catalog_name, table_namespace, table_name))
SQL
exec "$1/postgres" -D database -h 127.0.0.1 -p "$2" -k "" -c fsync=off
