-- Declares the sample.

CREATE SCHEMA IF NOT EXISTS iceberg.analytics;

CREATE SCHEMA IF NOT EXISTS retention.app WITH (
    source = 'hive.app.events', partition_column = 'dt', segments = ARRAY['country', 'platform'], amount = 'amount',
    event_name = 'event_name', store = 'iceberg.analytics.app_store');
