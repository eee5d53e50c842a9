package io.trinoretention.plugin.query;

import io.trino.Session;
import io.trino.execution.QueryInfo;
import io.trino.operator.OperatorStats;
import io.trino.sql.planner.optimizations.PlanNodeSearcher;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.planner.plan.PlanNodeId;
import io.trino.sql.planner.plan.TableScanNode;
import io.trino.testing.QueryRunner.MaterializedResultWithPlan;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

import static java.util.Locale.ENGLISH;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * A refresh reads the events of only the partitions that have changed, and a plain refresh does not count archived ones.
 */
@Tag("store")
final class TestStorePruning
        extends AbstractRetentionQueryTest
{
    private static final int DAY_COUNT = 12;
    private static final int DAILY_ROW_COUNT = 10_000;
    private static final int LIVE_DAY_COUNT = 5;

    private final LocalDate today = LocalDate.now(ZoneOffset.UTC);

    @ParameterizedTest
    @EnumSource
    void testVendorTable(VendorTable vendor)
    {
        String name = "pruned_" + vendor.name().toLowerCase(ENGLISH);
        assertPruned(vendor, name, vendor.getQualifiedName(name));
    }

    @Test
    void testTextPartitionAsEventTime()
    {
        String name = "pruned_text_time";
        String rows = "SELECT user_id, CAST(date(event_time) AS varchar) AS dt FROM (%s)";
        assertPruned(
                name,
                "source = 'hive.test.%s', event_time = 'dt', partition_column = 'dt'".formatted(name),
                events -> "CREATE TABLE hive.test.%s WITH (partitioned_by = ARRAY['dt']) AS %s".formatted(name, rows.formatted(events)),
                events -> "INSERT INTO hive.test.%s %s".formatted(name, rows.formatted(events)));
    }

    @Test
    void testRedirectedTable()
    {
        assertPruned(VendorTable.SEGMENT, "pruned_redirected", "redirecting_hive.test.pruned_redirected");
    }

    @ParameterizedTest
    @ValueSource(strings = {"partition_column = 'dt'", "partition_columns = ARRAY['year', 'month', 'day']"})
    void testIcebergWithNullTextPartition(String partitioning)
    {
        String name = "null_text_" + partitioning.length();
        String rows =
                """
                SELECT 1 AS user_id, DATE '2024-03-01' AS event_time, dt, substr(dt, 1, 4) AS year, substr(dt, 6, 2) AS month, substr(dt, 9) AS day
                FROM (VALUES VARCHAR '2024-03-01', '2024-03-02', '2024-03-04', NULL) t (dt)
                """;
        computeActual("CREATE TABLE iceberg.test.%s WITH (partitioning = ARRAY['dt', 'year', 'month', 'day']) AS %s".formatted(name, rows));
        Session session = Session.builder(getSession()).setCatalogSessionProperty("iceberg", "dynamic_filtering_wait_timeout", "1m").build();
        TestingStore store = new TestingStore(getQueryRunner(), session, name)
                .declare("source = 'iceberg.test.%s', %s, shards = 1".formatted(name, partitioning))
                .load();
        computeActual("INSERT INTO iceberg.test.%s %s".formatted(name, rows));
        store.refresh();
        store.assertQuery("SELECT events FROM health WHERE events > 0").matches("VALUES BIGINT '2', 2, 2, 2");
    }

    private void assertPruned(VendorTable vendor, String name, String source)
    {
        String properties = "source = '%s', %s".formatted(source, vendor.getDeclarationProperties());
        assertPruned(name, properties, events -> vendor.formatCreateTable(name, events), events -> vendor.formatInsert(name, events));
    }

    private void assertPruned(String name, String properties, UnaryOperator<String> formatCreateTable, UnaryOperator<String> formatInsert)
    {
        Session.SessionBuilder builder = Session.builder(getSession());
        for (String catalog : List.of("hive", "iceberg")) {
            builder.setCatalogSessionProperty(catalog, "dynamic_filtering_wait_timeout", "1m");
            builder.setCatalogSessionProperty(catalog, "query_partition_filter_required", "true");
            // by default a small file is read whole, whichever columns are needed
            builder.setCatalogSessionProperty(catalog, "parquet_small_file_threshold", "0B");
        }
        builder.setCatalogSessionProperty("hive", "orc_tiny_stripe_threshold", "0B");
        Session session = builder.build();
        computeActual(formatCreateTable.apply(selectEvents(1, DAY_COUNT)));
        TestingStore store = new TestingStore(getQueryRunner(), session, name)
                .declare("%s, source_ttl = '%sd', shards = 2".formatted(properties, LIVE_DAY_COUNT + 1));
        List<OperatorStats> firstLoad = findSourceScans(session, name, "CREATE TABLE %s AS TABLE %s".formatted(store.getTable(), store.getView("first_load")));

        computeActual(formatInsert.apply(selectEvents(0, 0)));
        List<OperatorStats> refresh = findSourceScans(session, name, store.formatReplace("refresh"));
        store.assertQuery("SELECT sum(events) FROM health").matches("VALUES BIGINT '%s'".formatted((DAY_COUNT + 1) * DAILY_ROW_COUNT));

        // the live days are counted twice, with a day to spare for time zones, and the new day is scanned
        assertThat(refresh.stream().mapToLong(OperatorStats::getPhysicalInputPositions).sum())
                .isLessThanOrEqualTo((2L * (LIVE_DAY_COUNT + 1) + 1) * DAILY_ROW_COUNT);
        assertThat(sumInputBytes(refresh)).isPositive().isLessThan(sumInputBytes(firstLoad) / 2);
    }

    private List<OperatorStats> findSourceScans(Session session, String tableName, String sql)
    {
        MaterializedResultWithPlan result = getQueryRunner().executeWithPlan(session, sql);
        QueryInfo query = getQueryRunner().getCoordinator().getQueryManager().getFullQueryInfo(result.queryId());
        Set<PlanNodeId> scanIds = new HashSet<>();
        PlanNodeSearcher.searchFrom(result.queryPlan().orElseThrow().getRoot())
                .where(node -> isScan(node, tableName))
                .findAll()
                .forEach(node -> scanIds.add(node.getId()));
        return query.getQueryStats().getOperatorSummaries().stream()
                .filter(operator -> scanIds.contains(operator.getSourceId().orElse(operator.getPlanNodeId())))
                .toList();
    }

    private static boolean isScan(PlanNode node, String tableName)
    {
        return node instanceof TableScanNode scan && !scan.getTable().toString().contains(tableName + "_store");
    }

    private static long sumInputBytes(List<OperatorStats> scans)
    {
        return scans.stream().mapToLong(scan -> scan.getPhysicalInputDataSize().toBytes()).sum();
    }

    // Random ids, so that a file's events outweigh its footer
    private String selectEvents(int minAge, int maxAge)
    {
        return """
               SELECT to_hex(sha256(to_big_endian_64(n))) AS user_id, time AS event_time, time AS arrival_time, VARCHAR 'DE' AS country
               FROM UNNEST(sequence(1, %s)) users (n), UNNEST(sequence(%s, %s)) days (age),
                   UNNEST(ARRAY[date_add('day', -age, TIMESTAMP '%s 00:00:01')]) t (time)
               """.formatted(DAILY_ROW_COUNT, minAge, maxAge, today);
    }
}
