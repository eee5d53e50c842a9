package io.trinoretention.plugin.query;

import io.trino.spi.function.table.ConnectorTableFunction;
import io.trinoretention.plugin.scalar.HiddenFunctions;
import io.trinoretention.plugin.sql.Sql;
import io.trinoretention.plugin.storeschema.RowSchema;
import io.trinoretention.plugin.storeschema.StoreSchema;
import io.trinoretention.plugin.tablefunction.RefreshShardFunction;
import io.trinoretention.plugin.tablefunction.StoreRowsFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trinoretention.plugin.error.RetentionErrorCode.RETENTION_INVALID_ACTIVITY;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Calls each hidden function through SQL with invalid or extreme arguments. {@code TestHiddenFunctionArguments} fuzzes them without an engine.
 */
final class TestHiddenFunctions
        extends AbstractRetentionQueryTest
{
    private static final String GARBAGE = "X'0102030405060708'";
    private static final String MAX_BIGINT = "9223372036854775807";
    private static final String MAX_DATE = "DATE '5881580-07-11'";
    private static final String EXTREME_LEDGER = "retention_source_ledger(ARRAY[ARRAY[-1073741824, -2147483648, -1], ARRAY[1073741824, 2147483647, -1]])";
    private static final String EXTREME_SOURCE =
            "TABLE(SELECT 0 AS shard, 1 AS user_id, DATE '2024-03-01' AS event_time, 1 AS price, %s AS newest_day) PARTITION BY shard".formatted(MAX_DATE);

    /**
     * @param expectedMessage a part of the user error, or empty if the call must return a row
     */
    record Call(String functionName, String arguments, Optional<String> expectedMessage)
    {
        String toSql()
        {
            return (functionName.startsWith("internal_") ? "SELECT * FROM TABLE(%s(%s))" : "SELECT %s(%s)").formatted(functionName, arguments);
        }
    }

    static List<Call> listCalls()
    {
        return List.of(
                expectResult("retention_day", MAX_DATE),
                expectResult("retention_text_day", "'no day'"),
                expectResult("retention_partition", MAX_BIGINT + ", true"),
                expectResult("retention_date_format", "''"),
                expectResult("retention_date_lower_bound", EXTREME_LEDGER + ", " + MAX_BIGINT),
                expectError("retention_decode_time", "infinity(), 'epoch_micros', 'c'", "Cannot read the value Infinity"),
                expectError("retention_partition_day", MAX_BIGINT + ", -1, 0, 'c'", "Cannot read the value"),
                expectError("retention_partition_part", "lpad('', 1000, '9x'), 'c'", "Cannot read the value"),
                expectError("retention_source_ledger", "ARRAY[NULL, ARRAY[1, 2, 3]]", "Element 1 of the array must have 3 numbers"),
                expectError("retention_import_ledger", "ARRAY[ARRAY[CAST(NULL AS bigint)]]", "that are not NULL"),
                expectResult("retention_health", EXTREME_LEDGER),
                expectResult("retention_gaps", EXTREME_LEDGER),
                expectResult("retention_status", EXTREME_LEDGER),
                expectError("retention_refreshes", "X''", "Corrupt ledger"),
                expectError("retention_report", GARBAGE, "Corrupt ledger"),
                expectError("retention_first_day_to_count", EXTREME_LEDGER + ", " + EXTREME_LEDGER, "Corrupt refresh request"),
                expectError("retention_select_groups", GARBAGE + ", " + GARBAGE + ", NULL", "Corrupt ledger"),
                expectError("retention_shard_plans", EXTREME_LEDGER + ", " + GARBAGE + ", NULL, -1", "Corrupt refresh request"),
                expectError("retention_pending", "X'', X'', ARRAY[ARRAY[%s, -1, 0, 0]]".formatted(MAX_BIGINT), "The day of a partition must be"),
                expectError("retention_stored_ids", GARBAGE, "Corrupt id list"),
                expectError("retention_common_keys", GARBAGE + ", X''", "Not an activity value"),
                expectError("retention_active_days", GARBAGE, "Not an activity value"),
                expectError("retention_subscription_activity", GARBAGE + ", " + MAX_DATE, "Not an activity value"),
                expectError("retention_subscription_amounts", "retention_amounts(1, DATE '2024-03-01', 1), " + MAX_DATE, "last_day must be before"),
                expectResult("retention_subscription_changes", "1, DATE '2024-03-01', %s, CAST(NULL AS double), true".formatted(MAX_DATE)),
                expectResult("retention_entries", "1, %s, -1, %s, CAST(ROW(NULL, NULL, NULL, NULL, NULL) AS row(double, varchar, varbinary, boolean, boolean))"
                        .formatted(MAX_DATE, MAX_BIGINT)),
                expectResult("retention_chunk_keys", "ARRAY[CAST(NULL AS varbinary)]"),
                expectError("retention_list_activity", GARBAGE + ", NULL, X'00'", "Corrupt event list"),
                expectError("retention_list_counts", "X'', X''", "Corrupt event list"),
                expectError("retention_list_amounts", GARBAGE + ", X'', X''", "Corrupt event list"),
                expectError("retention_event_statistics", GARBAGE, "Corrupt event summary"),
                expectError("retention_event_names", "X''", "Corrupt event summary"),
                expectResult("retention_event_days", EXTREME_LEDGER),
                expectResult("retention_check_name_count", "-" + MAX_BIGINT),
                expectError("retention_newest_days", "ARRAY[NULL, %s]".formatted(MAX_BIGINT), "An epoch day must be from"),
                expectError("retention_chunk_analysis", GARBAGE + ", NULL, ARRAY[%s]".formatted(MAX_DATE), "not a mergeable analysis"),
                expectError("retention_count_lists", "X'', ARRAY[CAST(NULL AS row(varchar, varbinary, varbinary))], true", "Corrupt event list"),
                expectResult("retention_pack_list", "-1, -1, X'', NULL"),
                expectResult("retention_check_store", "'', '', %1$s, %1$s, 1, %1$s - 1".formatted(MAX_BIGINT)),
                expectError("retention_count_pair", "X'', ARRAY[ROW(1, X'', X'', X'')], NULL, true", "must be an orderable row"),
                expectError("retention_pair_rows", "X''", "Corrupt data"),
                expectError("retention_predictor_rows", GARBAGE, "Corrupt data"),
                expectResult("retention_merge_counters", GARBAGE),
                expectResult("internal_users", EXTREME_SOURCE),
                expectResult("internal_members", EXTREME_SOURCE + ", 'day', 3"),
                expectResult("internal_revenue_by_shard", "source => %s, amount => DESCRIPTOR(price), since => %s".formatted(EXTREME_SOURCE, MAX_DATE)),
                expectError(
                        RefreshShardFunction.NAME,
                        "source => %s, max_offsets => ARRAY[NULL, 1, 1], id_kind => 'numeric', has_roles => NULL, has_event_names => NULL, keeps_ids => NULL"
                                .formatted(formatGarbageTable(StoreSchema.SHARD_INPUT, "plan")),
                        "Corrupt shard plan"),
                expectError(StoreRowsFunction.NAME, formatGarbageTable(StoreSchema.SHARD_OUTPUT, "ledger"), "Corrupt shard report"));
    }

    @Test
    void testEveryHiddenFunctionHasCall()
    {
        Stream<String> tableFunctionNames = getQueryRunner().getCoordinator().getConnector("retention").getTableFunctions().stream()
                .map(ConnectorTableFunction::getName)
                .filter(name -> name.startsWith("internal_"));
        assertThat(listCalls())
                .extracting(Call::functionName)
                .containsExactlyInAnyOrderElementsOf(Stream.concat(HiddenFunctions.streamNames(), tableFunctionNames).toList());
    }

    @ParameterizedTest
    @MethodSource("listCalls")
    void testCall(Call call)
    {
        if (call.expectedMessage().isEmpty()) {
            assertThat(computeActual(call.toSql()).getRowCount()).isPositive();
            return;
        }
        assertThat(query(call.toSql())).failure()
                .hasMessageContaining(call.expectedMessage().orElseThrow())
                .hasErrorCode(INVALID_FUNCTION_ARGUMENT, RETENTION_INVALID_ACTIVITY);
    }

    private static Call expectResult(String functionName, String arguments)
    {
        return new Call(functionName, arguments, Optional.empty());
    }

    private static Call expectError(String functionName, String arguments, String message)
    {
        return new Call(functionName, arguments, Optional.of(message));
    }

    private static String formatGarbageTable(RowSchema schema, String kind)
    {
        Sql columns = schema.select(Map.of(StoreSchema.KIND, Sql.quoteLiteral(kind), StoreSchema.PAYLOAD, Sql.literal(new byte[] {1, 2, 3})));
        return "TABLE(SELECT %s)".formatted(columns);
    }
}
