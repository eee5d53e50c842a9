package io.trinoretention.benchmark;

import io.trinoretention.benchmark.BenchmarkQuery.Category;
import io.trinoretention.launcher.sample.EventGenerator;

import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/**
 * A declared source and its store. The cases that share an instance share one load of the store.
 */
final class DeclaredSource
{
    static final LocalDate ALL_DAYS = LocalDate.of(2999, 1, 1);

    private final String schema;
    private final InputColumns input;
    private final String properties;
    private boolean hasCompleteStore;

    /**
     * @param properties empty, or a comma and further properties of the declaration
     */
    DeclaredSource(String schema, InputColumns input, String properties)
    {
        this.schema = schema;
        this.input = input;
        this.properties = properties;
    }

    String qualifyView(String view)
    {
        return "retention.%s.%s".formatted(schema, view);
    }

    String getStoreName()
    {
        return "iceberg.%s.store".formatted(schema);
    }

    /**
     * Declares the source with the events up to {@code lastDay}, and drops its store.
     */
    void declare(BenchmarkContext context, LocalDate lastDay)
            throws IOException, SQLException
    {
        hasCompleteStore = false;
        context.ensureDataset(input.dataset());
        limitToDays(context, lastDay);
        DeclaredSourceCases.setStore(context, schema, getStoreName(), false);
        context.trino().execute("SET SESSION hive.dynamic_filtering_wait_timeout = '1m'");
        context.trino().execute("DROP SCHEMA IF EXISTS retention.%s CASCADE".formatted(schema));
        context.trino().execute(
                """
                CREATE SCHEMA retention.%1$s
                WITH (source = 'hive.benchmark.%1$s_source', user_id = '%2$s', event_time = '%3$s', partition_column = '%4$s', store = '%5$s'%6$s)
                """.formatted(schema, input.idColumn(), input.timeColumn(), getPartitionColumn(), getStoreName(), properties));
    }

    void ensureStore(BenchmarkContext context)
            throws IOException, SQLException
    {
        if (!hasCompleteStore) {
            measureFirstLoad(context);
        }
    }

    Timing measureFirstLoad(BenchmarkContext context)
            throws IOException, SQLException
    {
        declare(context, ALL_DAYS);
        Timing timing = measureAction(context, "first load", "first_load");
        hasCompleteStore = true;
        return timing;
    }

    /**
     * Returns the timing of a first load of {@code initialDayCount} days, and those of {@code refreshCount} refreshes that each add a day.
     */
    List<Timing> measureLoadAndRefreshes(BenchmarkContext context, int initialDayCount, int refreshCount)
            throws IOException, SQLException
    {
        LocalDate day = EventGenerator.FIRST_DAY.plusDays(initialDayCount - 1);
        declare(context, day);
        List<Timing> timings = new ArrayList<>(List.of(measureAction(context, "first load of %s days".formatted(initialDayCount), "first_load")));
        for (int run = 1; run <= refreshCount; run++) {
            limitToDays(context, day.plusDays(run));
            timings.add(measureAction(context, "refresh that adds day " + (initialDayCount + run), "refresh"));
        }
        hasCompleteStore = initialDayCount + refreshCount == input.dataset().getDayCount();
        return timings;
    }

    /**
     * Times the statement that replaces the store with the rows of {@code view}.
     */
    Timing measureAction(BenchmarkContext context, String label, String view)
            throws SQLException
    {
        String sql = "CREATE OR REPLACE TABLE %s AS SELECT * FROM %s".formatted(getStoreName(), qualifyView(view));
        return context.timer().measureOnce(new BenchmarkQuery(Category.PLUGIN, label, sql));
    }

    private String getPartitionColumn()
    {
        return InputColumns.of(input.dataset()).timeColumn();
    }

    private void limitToDays(BenchmarkContext context, LocalDate lastDay)
            throws SQLException
    {
        String literal = (input.dataset().isPartitioned() ? "'%s'" : "DATE '%s'").formatted(lastDay);
        String filter = lastDay.equals(ALL_DAYS) ? "" : " WHERE %s <= %s".formatted(getPartitionColumn(), literal);
        context.trino().execute("CREATE OR REPLACE VIEW hive.benchmark.%s_source AS SELECT * FROM %s%s".formatted(schema, input.table(), filter));
    }
}
