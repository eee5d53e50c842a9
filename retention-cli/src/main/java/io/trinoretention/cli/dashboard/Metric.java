package io.trinoretention.cli.dashboard;

/**
 * An aggregate over a dataset.
 *
 * @param name its identifier within the dataset, by which the style sheet selects its cells
 * @param format a d3 format, or empty for text
 */
record Metric(String name, String label, String sql, String format)
{
    static final String COUNT_FORMAT = ",d";
    static final String RATE_FORMAT = ".1%";
    static final String AMOUNT_FORMAT = ",.2f";
    static final String TEXT_FORMAT = "";

    /**
     * Returns the SQL of a ratio of sums over the rows that match {@code condition}. It is NULL unless the denominator is positive.
     */
    static String buildRatioSql(String numerator, String denominator, String condition)
    {
        return "CAST(sum(if(%1$s, %2$s)) AS double) / nullif(greatest(sum(if(%1$s, %3$s)), 0), 0)".formatted(condition, numerator, denominator);
    }
}
