package io.trinoretention.plugin.query;

/**
 * Tables with the columns and partitions that event pipelines write. Each is filled from a query with the columns {@code user_id} (varchar),
 * {@code event_time} and {@code arrival_time} (timestamps in UTC) and {@code country} (varchar). It is partitioned by the arrival time.
 */
enum VendorTable
{
    SEGMENT("iceberg",
            "partitioning = ARRAY['day(received_at)']",
            """
            user_id AS anonymous_id,
            CAST(event_time AS timestamp(6)) AS "timestamp",
            CAST(arrival_time AS timestamp(6)) AS received_at,
            CAST(ROW(ROW(country)) AS row(location row(country varchar))) AS context""",
            "user_id = 'anonymous_id', event_time = 'timestamp', partition_column = 'received_at', segments = ARRAY['context.location.country']"),
    SNOWPLOW(
            "iceberg",
            "partitioning = ARRAY['day(load_tstamp)']",
            """
            user_id AS domain_userid,
            with_timezone(CAST(event_time AS timestamp(6)), 'UTC') AS derived_tstamp,
            with_timezone(CAST(arrival_time AS timestamp(6)), 'UTC') AS load_tstamp,
            country""",
            "user_id = 'domain_userid', event_time = 'derived_tstamp', partition_column = 'load_tstamp', segments = ARRAY['country']"),
    GA4("hive",
            "partitioned_by = ARRAY['event_date']",
            """
            user_id AS user_pseudo_id,
            date_diff('millisecond', TIMESTAMP '1970-01-01', event_time) * 1000 AS event_timestamp,
            CAST(ROW('Any', country) AS row(city varchar, country varchar)) AS geo,
            CAST(date_format(arrival_time, '%Y%m%d') AS integer) AS event_date""",
            """
            user_id = 'user_pseudo_id', event_time = 'event_timestamp', time_encoding = 'epoch_micros',
            partition_column = 'event_date', segments = ARRAY['geo.country']"""),
    FIREHOSE(
            "hive",
            "partitioned_by = ARRAY['year', 'month', 'day', 'hour']",
            """
            user_id,
            date_diff('millisecond', TIMESTAMP '1970-01-01', event_time) AS ts,
            country,
            date_format(arrival_time, '%Y') AS year,
            date_format(arrival_time, '%m') AS month,
            date_format(arrival_time, '%d') AS day,
            date_format(arrival_time, '%H') AS hour""",
            "event_time = 'ts', time_encoding = 'epoch_millis', partition_columns = ARRAY['year', 'month', 'day'], segments = ARRAY['country']"),
    FIREHOSE_DATEHOUR(
            "hive",
            "partitioned_by = ARRAY['datehour']",
            """
            user_id,
            CAST(date_diff('second', TIMESTAMP '1970-01-01', event_time) AS varchar) AS ts,
            country,
            date_format(arrival_time, '%Y/%m/%d/%H') AS datehour""",
            "event_time = 'ts', time_encoding = 'epoch_seconds', partition_column = 'datehour', segments = ARRAY['country']");

    private final String catalog;
    private final String tableProperties;
    private final String selectItems;
    private final String declarationProperties;

    VendorTable(String catalog, String tableProperties, String selectItems, String declarationProperties)
    {
        this.catalog = catalog;
        this.tableProperties = tableProperties;
        this.selectItems = selectItems;
        this.declarationProperties = declarationProperties;
    }

    String getQualifiedName(String tableName)
    {
        return "%s.test.%s".formatted(catalog, tableName);
    }

    String formatCreateTable(String tableName, String events)
    {
        return "CREATE TABLE %s WITH (%s) AS SELECT %s FROM (%s)".formatted(getQualifiedName(tableName), tableProperties, selectItems, events);
    }

    String formatInsert(String tableName, String events)
    {
        return "INSERT INTO %s SELECT %s FROM (%s)".formatted(getQualifiedName(tableName), selectItems, events);
    }

    /**
     * Returns the properties of the declaration, without {@code source}. Its one segment is {@code country}.
     */
    String getDeclarationProperties()
    {
        return declarationProperties;
    }
}
