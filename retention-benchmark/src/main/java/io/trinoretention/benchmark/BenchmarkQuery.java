package io.trinoretention.benchmark;

/**
 * One of the queries that a case compares.
 */
record BenchmarkQuery(Category category, String label, String sql)
{
    enum Engine
    {
        TRINO,
        DUCKDB,
        CLICKHOUSE,
    }

    enum Category
    {
        PLUGIN(Engine.TRINO),
        /**
         * The plugin's activity form, as the baseline of a view.
         */
        ACTIVITY_FORM(Engine.TRINO),
        /**
         * The work that the plugin's query cannot avoid. Its result differs, so it is timed but not compared.
         */
        LOWER_BOUND(Engine.TRINO),
        /**
         * The lower bound of the activity form.
         */
        EXCHANGE(Engine.TRINO),
        TEXTBOOK(Engine.TRINO),
        OPTIMIZED(Engine.TRINO),
        DUCKDB_TEXTBOOK(Engine.DUCKDB),
        DUCKDB_OPTIMIZED(Engine.DUCKDB),
        CLICKHOUSE_PARQUET(Engine.CLICKHOUSE),
        CLICKHOUSE_MERGE_TREE(Engine.CLICKHOUSE);

        final Engine engine;

        Category(Engine engine)
        {
            this.engine = engine;
        }

        boolean isLowerBound()
        {
            return this == LOWER_BOUND || this == EXCHANGE;
        }

        boolean isPlugin()
        {
            return this == PLUGIN || this == ACTIVITY_FORM;
        }
    }
}
