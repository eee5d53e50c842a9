package io.trinoretention.benchmark;

/**
 * The two forms of plain SQL that need no knowledge of the data's range of dates.
 */
record JoinAndArraySql(InputColumns input, Variant variant)
{
    /**
     * Each user's first period, joined back to the events. DuckDB runs the same text.
     */
    String buildTextbookQuery()
    {
        String segment = variant.ifSegmented(", segment");
        return """
               WITH events AS (%s),
               firsts AS (SELECT id, min(period) AS first_period%s FROM events GROUP BY id),
               cells AS (
                   SELECT %s AS cohort%s, %s AS period_offset, count(DISTINCT events.id) AS retained
                   FROM events JOIN firsts ON events.id = firsts.id
                   WHERE %s <= %s
                   GROUP BY 1, 2%s)
               %s""".formatted(
                buildEventsQuery(),
                variant.ifSegmented(", min_by(segment, period) AS segment"),
                buildCohortExpression(),
                variant.ifSegmented(", firsts.segment"),
                buildOffsetExpression(),
                buildOffsetExpression(),
                variant.maxOffset,
                variant.ifSegmented(", 3"),
                buildResultQuery(segment));
    }

    /**
     * One pass, which collects each user's periods in an array.
     */
    String buildArrayQuery()
    {
        String segment = variant.ifSegmented(", segment");
        return """
               WITH events AS (%s),
               users AS (SELECT array_agg(period) AS periods%s FROM events GROUP BY id),
               cells AS (
                   SELECT %s AS cohort%s, period_offset, count(*) AS retained
                   FROM (SELECT *, array_min(periods) AS first_period FROM users)
                   CROSS JOIN UNNEST(array_distinct(transform(periods, period -> %s))) AS offsets (period_offset)
                   WHERE period_offset <= %s
                   GROUP BY 1, 2%s)
               %s""".formatted(
                buildEventsQuery(),
                variant.ifSegmented(", min_by(segment, period) AS segment"),
                buildCohortExpression(),
                segment,
                buildOffsetExpression(),
                variant.maxOffset,
                variant.ifSegmented(", 3"),
                buildResultQuery(segment));
    }

    private String buildEventsQuery()
    {
        return "SELECT %s AS id, %s AS period%s FROM %s"
                .formatted(input.idColumn(), buildPeriodExpression(), variant.ifSegmented(", $column AS segment"), input.table());
    }

    private String buildPeriodExpression()
    {
        if (variant == Variant.ELAPSED_TIME) {
            return input.timeColumn();
        }
        if (variant.granularity.equals("day")) {
            return input.dayExpression();
        }
        return "CAST(date_trunc('%s', %s) AS date)".formatted(variant.granularity, input.dayExpression());
    }

    private String buildCohortExpression()
    {
        return variant == Variant.ELAPSED_TIME ? "CAST(first_period AS date)" : "first_period";
    }

    private String buildOffsetExpression()
    {
        return "date_diff('%s', first_period, period)".formatted(variant.granularity);
    }

    private static String buildResultQuery(String segment)
    {
        return "SELECT cohort%s, period_offset, max(retained) OVER (PARTITION BY cohort%s) AS cohort_size, retained FROM cells".formatted(segment, segment);
    }
}
