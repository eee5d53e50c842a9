package io.trinoretention.plugin.query;

import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.oracle.Event;
import io.trinoretention.core.oracle.RandomSource;
import io.trinoretention.core.oracle.ReferenceImplementation;
import io.trinoretention.core.oracle.StoreModel;
import io.trinoretention.core.oracle.StoreModel.Declaration;
import io.trinoretention.core.oracle.StoreModel.Run;
import io.trinoretention.core.time.Granularity;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * The promise of a store on real tables. {@code TestStorePromise} has many more histories, and a clock that advances.
 */
@Tag("store")
final class TestStoreHistories
        extends AbstractRetentionQueryTest
{
    private static final Run PLAIN_RUN = new Run(false, Set.of(), false);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock =
            """
            1 | hive    | WITH (partitioned_by = ARRAY['dt'])
            4 | iceberg | WITH (partitioning = ARRAY['dt'])
            """)
    void testRandomHistory(int seed, String catalog, String partitioning)
    {
        TestingStore store = new TestingStore(getQueryRunner(), getSession(), "history_" + seed);
        String table = catalog + ".test." + store.name();
        RandomSource source = new RandomSource(seed, LocalDate.now(ZoneOffset.UTC), seed % 2 == 0);
        StoreModel model = new StoreModel(true);

        computeActual("CREATE TABLE %s %s AS %s".formatted(table, partitioning, selectRows(source.getRows())));
        store.declare(formatProperties(table, source.getDeclaration())).load();
        model.refresh(source.getRows(), source.getDeclaration(), LocalDate.now(ZoneOffset.UTC), PLAIN_RUN);
        cancelRefresh(store);
        refreshTwiceAtOnce(store);

        boolean wasRefused = false;
        for (int step = 0; step < 5; step++) {
            IntStream.range(0, 4).forEach(_ -> source.change());
            computeActual("DELETE FROM " + table);
            computeActual("INSERT INTO %s %s".formatted(table, selectRows(source.getRows())));
            store.declare(formatProperties(table, source.getDeclaration()));

            // a change of segments needs a rebuild, which a reload includes
            Run drawn = source.drawRun(model.getPartitions(), wasRefused);
            boolean isMismatched = catchThrowable(() -> computeActual("DESCRIBE " + store.getView("refresh"))) != null;
            Run run = new Run((drawn.isRebuild() || isMismatched) && drawn.reloads().isEmpty(), drawn.reloads(), drawn.isForced());
            wasRefused = !model.refresh(source.getRows(), source.getDeclaration(), LocalDate.now(ZoneOffset.UTC), run);
            if (wasRefused) {
                store.assertRefused(() -> execute(store, run), "Nothing was changed");
            }
            else {
                execute(store, run);
                assertMatches(store, model, source.getDeclaration());
            }
        }
    }

    private static void execute(TestingStore store, Run run)
    {
        TestingStore confirmed = run.isForced() ? store.withForce() : store;
        if (!run.reloads().isEmpty()) {
            confirmed.reload(run.formatReloads());
        }
        else if (run.isRebuild()) {
            confirmed.rebuild();
        }
        else {
            confirmed.refresh();
        }
    }

    private void assertMatches(TestingStore store, StoreModel model, Declaration declaration)
    {
        AnalysisArguments arguments = AnalysisArguments.empty()
                .with(RetentionSpec.GRANULARITY, Granularity.DAY)
                .with(RetentionSpec.MAX_OFFSET, 5)
                .with(CommonParameters.AMOUNT, "price");
        ZonedDateTime now = ZonedDateTime.now(ZoneOffset.UTC);
        ReferenceImplementation reference = new ReferenceImplementation(RetentionSpec.TYPE.createSpec(arguments), now, model.getEvents());
        assertThat(computeLines(
                """
                SELECT
                    cohort, %s, period_offset, cohort_size, retained, CAST(retention_rate AS real), is_complete,
                    amount, cumulative_amount, initial_amount, kept_amount,
                    CAST(lifetime_value AS real), CAST(net_retention_rate AS real), CAST(gross_retention_rate AS real)
                FROM %s""".formatted(declaration.hasSegment() ? "label" : "NULL", store.getView("retention_daily"))))
                .isNotEmpty()
                .isEqualTo(reference.computeRetention());
        store.assertQuery("SELECT sum(events) FROM health").matches("VALUES BIGINT '%s'".formatted(model.getRowCount()));
        assertThat(computeActual("SELECT user_id FROM " + store.getView("user_ids")).getOnlyColumn())
                .containsExactlyInAnyOrderElementsOf(model.getEvents().stream().map(event -> (long) event.user()).collect(toSet()));
    }

    private void refreshTwiceAtOnce(TestingStore store)
    {
        try (BlockedQuery slower = startBlockedRefresh(store)) {
            assertThatThrownBy(store::refresh).hasMessageContaining("is locked by query");
            assertThatThrownBy(() -> store.erase("0")).hasMessageContaining("is locked by query");
            slower.finish();
        }
    }

    private void cancelRefresh(TestingStore store)
    {
        Set<Object> snapshotIds = store.listSnapshotIds();
        try (BlockedQuery refresh = startBlockedRefresh(store)) {
            refresh.cancel();
            assertThatThrownBy(refresh::finish).hasMessageMatching("(?is).*(cancel|gone).*");
        }
        assertThat(store.listSnapshotIds()).isEqualTo(snapshotIds);
    }

    private BlockedQuery startBlockedRefresh(TestingStore store)
    {
        return BlockedQuery.start(getQueryRunner(), getSession(), store.formatReplace("refresh") + " WHERE " + BlockedQuery.BLOCK);
    }

    private static String formatProperties(String table, Declaration declaration)
    {
        return "source = '%s', partition_column = 'dt', table_flag = 'is_second', amount = 'price', keep_ids = true, max_days = 5, shards = %s%s%s".formatted(
                table,
                declaration.shardCount(),
                declaration.hasSegment() ? ", segments = ARRAY['label']" : "",
                declaration.sourceTtl().equals(StoreModel.UNSET) ? "" : ", source_ttl = '%s'".formatted(declaration.sourceTtl()));
    }

    private static String selectRows(List<StoreModel.Row> rows)
    {
        return """
               SELECT
                   CAST(id AS bigint) AS user_id, CAST(time AS timestamp) AS event_time, is_start, is_return, CAST(label AS varchar) AS label, price,
                   is_second, CAST(day AS varchar) AS dt
               FROM (VALUES %s) t (id, time, is_start, is_return, label, price, is_second, day)
               """.formatted(rows.stream().map(TestStoreHistories::formatRow).collect(joining(", ")));
    }

    private static String formatRow(StoreModel.Row row)
    {
        Event event = row.event();
        return "(%s, '%s', %s, %s, %s, %s, %s, %s)".formatted(
                row.hasUser() ? event.user() : "NULL",
                event.time().toString().replace('T', ' '),
                event.isStart(),
                event.isReturn(),
                Optional.ofNullable(event.segment().getFirst()).map("'%s'"::formatted).orElse("NULL"),
                event.amount(),
                row.partition().tableFlag(),
                row.partition().day().map("'%s'"::formatted).orElse("NULL"));
    }
}
