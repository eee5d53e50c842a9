package io.trinoretention.benchmark;

/**
 * Builds the queries that call {@code retention()}. Like the baselines, each query returns cohort, any segment, offset, size and retained.
 */
record PluginSql(InputColumns input, Variant variant)
{
    String buildActivityFormQuery()
    {
        return buildRetentionQuery(buildAggregation(""));
    }

    String buildEventsFormQuery()
    {
        return buildRetentionQuery("SELECT %s AS user_id, %s AS event_time FROM %s".formatted(input.idColumn(), input.timeColumn(), input.table()));
    }

    String buildByShardQuery()
    {
        String partialResults = "retention_by_shard(source => TABLE(%s) PARTITION BY shard, %s)".formatted(buildAggregation(""), buildArguments());
        return buildSelect("merge_shards(TABLE(SELECT * FROM TABLE(%s)))".formatted(partialResults));
    }

    String buildAggregation(String additionalGroupingKeys)
    {
        String activity = "retention_activity(%s, %s%s)".formatted(input.idColumn(), input.timeColumn(), variant == Variant.ELAPSED_TIME ? ", 'second'" : "");
        String columns = variant == Variant.START_AND_RETURN
                ? "%1$s FILTER (WHERE %2$s) AS start_activity, %1$s FILTER (WHERE %3$s) AS return_activity"
                  .formatted(activity, Variant.IS_START, Variant.IS_RETURN)
                : activity + " AS activity";
        String segmentColumn = variant.ifSegmented(", $column AS segment");
        String groupingKeys = "1" + variant.ifSegmented(", 2") + additionalGroupingKeys;
        return "SELECT %s AS shard%s, %s FROM %s GROUP BY %s".formatted(buildShardExpression(), segmentColumn, columns, input.table(), groupingKeys);
    }

    String buildShardExpression()
    {
        int shardCount = switch (variant) {
            case SEGMENTS_8 -> 32;
            case SEGMENTS_1000 -> 1;
            default -> 256;
        };
        return "retention_shard(%s, %s)".formatted(input.idColumn(), shardCount);
    }

    /**
     * Returns a query in which Trino passes every event to the function, which skips them all.
     */
    String buildInputOnlyQuery()
    {
        return buildRetentionQuery("SELECT %s AS user_id, %s AS event_time, false AS is_start, false AS is_return FROM %s"
                .formatted(input.idColumn(), input.timeColumn(), input.table()));
    }

    String buildRetentionQuery(String source)
    {
        return buildSelect("retention(source => TABLE(%s), %s)".formatted(source, buildArguments()));
    }

    private String buildSelect(String call)
    {
        return "SELECT cohort%s, period_offset, cohort_size, retained FROM TABLE(%s)".formatted(variant.ifSegmented(", segment"), call);
    }

    private String buildArguments()
    {
        return "granularity => '%s', max_offset => %s%s".formatted(variant.granularity, variant.maxOffset, variant.arguments);
    }

    /**
     * Returns a query that only reads the same columns.
     */
    String buildScanOnlyQuery()
    {
        String additionalCounts = variant.ifSegmented(", count($column)") + (variant == Variant.START_AND_RETURN ? ", count(event_name)" : "");
        return "SELECT count(%s), count(%s)%s FROM %s".formatted(input.idColumn(), input.timeColumn(), additionalCounts, input.table());
    }
}
