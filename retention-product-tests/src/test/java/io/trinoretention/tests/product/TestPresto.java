package io.trinoretention.tests.product;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.analysis.Parameter;
import io.trinoretention.core.analysis.ParameterType;
import io.trinoretention.core.analysis.growth.GrowthSpec;
import io.trinoretention.core.analysis.predictors.PredictorsSpec;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.oracle.RandomCase;
import io.trinoretention.core.oracle.ReferenceImplementation;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.time.Granularity;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.SqlScript;
import io.trinoretention.launcher.sample.SampleData;
import io.trinoretention.launcher.server.LocalPresto;
import io.trinoretention.launcher.server.LocalServer;
import io.trinoretention.testing.PublicData;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

import static com.google.common.collect.Iterables.getOnlyElement;
import static io.trinoretention.tests.product.JdbcRows.queryRows;
import static io.trinoretention.tests.product.JdbcRows.row;
import static io.trinoretention.tests.product.TestingServers.QUICK_START_JVM_OPTIONS;
import static io.trinoretention.tests.product.TestingServers.createQuickStartOptions;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

/**
 * The packaged zip in real PrestoDB servers, beside a real Trino.
 */
@Tag("presto")
@TestInstance(PER_CLASS)
final class TestPresto
{
    private static final String WINDOW_COLUMN_PREFIX = "active_users_";
    private static final String UNNEST_GRID = "SELECT cell.* FROM (SELECT retention_grid(activity, %s) AS grid FROM (%s)) CROSS JOIN UNNEST(grid) AS cell";

    private LocalPresto presto;
    private LocalServer trinoServer;
    private SqlClient client;
    private SqlClient trino;

    @BeforeAll
    void start()
            throws Exception
    {
        presto = new LocalPresto(LocalPresto.Release.NEWEST, QUICK_START_JVM_OPTIONS);
        client = presto.connect("America/Los_Angeles");
        trinoServer = LocalServer.start(createQuickStartOptions());
        trino = trinoServer.connect();
    }

    @AfterAll
    void stop()
            throws SQLException
    {
        client.close();
        trino.close();
        presto.close();
        trinoServer.close();
    }

    @Test
    void testWorkedCases()
            throws IOException, SQLException
    {
        for (JsonNode testCase : new ObjectMapper().readTree(ProjectFiles.resolve("trino-retention-plugin/src/test/resources/cases.json").toFile())) {
            boolean hasEventFlags = testCase.has("start_event");
            String events = testCase.get("events").valueStream()
                    .map(event -> "(%s, TIMESTAMP '%s UTC' AT TIME ZONE '%s', %s, %s, 0, %s)".formatted(
                            quoteLiteral(event.get("user").textValue()),
                            event.get("utc").asText(),
                            testCase.path("zone").asText("UTC"),
                            !hasEventFlags || event.path("event").equals(testCase.get("start_event")),
                            !hasEventFlags || event.path("event").equals(testCase.get("return_event")),
                            quoteLiteral(event.path("segment").textValue())))
                    .collect(joining(", "));
            Map<String, String> arguments = testCase.get("arguments").propertyStream()
                    .collect(toMap(Map.Entry::getKey, argument -> argument.getValue().toString().replaceAll("[\"\\[\\]]", "")));
            String sql = "SELECT cohort, segment.c0, cohort_size, array_agg(retained ORDER BY period_offset), count_if(is_complete) FROM %s GROUP BY 1, 2, 3"
                    .formatted(buildGridQuery("retention", events, 1, arguments));
            List<List<Object>> expected = testCase.get("expected").valueStream()
                    .map(curve -> row(
                            LocalDate.parse(curve.get("cohort").asText()),
                            curve.path("segment").textValue(),
                            curve.get("cohort_size").asLong(),
                            curve.get("retained").valueStream().map(JsonNode::asLong).toList(),
                            curve.get("complete_rows").asLong()))
                    .toList();
            assertThat(queryRows(client, sql))
                    .as(testCase.get("name").asText())
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @Test
    void testRandomAnalyses()
            throws SQLException
    {
        for (int seed = 20_000; seed < 20_060; seed++) {
            RandomCase testCase = RandomCase.generate(seed);
            RetentionSpec retentionSpec = testCase.getSpec();
            ReferenceImplementation reference = testCase.createReference(ZonedDateTime.now(ZoneOffset.ofHours(-12)));
            if (reference.hasNoPresentEvent()) {
                continue;
            }
            AnalysisType<?> type = seed % 3 == 0 && retentionSpec.granularity() != Granularity.HOUR ? GrowthSpec.TYPE : RetentionSpec.TYPE;
            String events = testCase.events().stream()
                    .map(event -> "(%s, '%s', %s, %s, CAST(%s AS decimal(30, 7))%s)".formatted(
                            event.user(),
                            event.time(),
                            event.isStart(),
                            event.isReturn(),
                            quoteLiteral(event.amount() == null ? null : event.amount().toPlainString()),
                            event.segment().stream().map(value -> ", " + quoteLiteral(value)).collect(joining())))
                    .collect(joining(", "));
            Map<String, String> arguments = testCase.getArgumentsFor(type).entrySet().stream()
                    .collect(toMap(argument -> argument.getKey().getSqlName(), Map.Entry::getValue));
            AnalysisSpec spec = testCase.createSpec(type);
            List<String> columns = spec.getResultColumns().stream()
                    .map(TestPresto::toSelectExpression)
                    .collect(toCollection(ArrayList::new));
            columns.addAll(1, IntStream.range(0, testCase.segmentColumns()).mapToObj(column -> "segment.c" + column).toList());
            String function = type.equals(GrowthSpec.TYPE) && spec.hasAmounts() ? "revenue" : type.name();
            String sql = "SELECT %s FROM %s".formatted(String.join(", ", columns), buildGridQuery(function, events, testCase.segmentColumns(), arguments));
            assertThat(queryRows(client, sql).stream().map(ReferenceImplementation::formatRow).sorted().toList())
                    .as("seed %s", seed)
                    .isEqualTo(type.equals(GrowthSpec.TYPE)
                            ? reference.computeGrowth(RandomCase.WINDOWS, testCase.segmentColumns())
                            : reference.computeRetention());
        }
    }

    @Test
    void testRandomNamedEvents()
            throws SQLException
    {
        ZonedDateTime now = ZonedDateTime.now(ZoneOffset.ofHours(-12));
        int checkedCount = 0;
        for (int seed = 30_000; seed < 30_036; seed++) {
            AnalysisType<?> type = List.of(RetentionSpec.TYPE, GrowthSpec.TYPE, PredictorsSpec.TYPE).get(seed % 3);
            // growth_grid has no amount columns
            RandomCase testCase = type.equals(GrowthSpec.TYPE) ? RandomCase.generateNamed(seed, 1).withoutAmounts() : RandomCase.generateNamed(seed, 1);
            if (testCase.hasFlags() || !testCase.appliesTo(type) || testCase.createReference(now).hasNoPresentEvent()) {
                continue;
            }
            AnalysisSpec spec = testCase.createSpec(type);
            List<String> columns = spec.getResultColumns().stream()
                    .map(TestPresto::toSelectExpression)
                    .collect(toCollection(ArrayList::new));
            columns.addAll(spec.getSegmentColumnIndex(), IntStream.range(0, testCase.segmentColumns()).mapToObj(column -> "segment.c" + column).toList());
            String sql = "SELECT %s FROM %s".formatted(String.join(", ", columns), buildNamedGridQuery(type, testCase));
            assertThat(queryRows(client, sql).stream().map(ReferenceImplementation::formatRow).sorted().toList())
                    .as("seed %s", seed)
                    .isEqualTo(testCase.computeExpectedRows(type, now));
            checkedCount++;
        }
        assertThat(checkedCount).isGreaterThan(20);
    }

    @ParameterizedTest
    @ValueSource(strings = {
            "n",
            "n * 1e0",
            "CAST(n AS real)",
            "CAST(n AS decimal(30, 2))",
            "CAST(n AS varchar)",
            "to_big_endian_64(n)",
            "CAST('01234567-89ab-4def-8000-0000000000' || CAST(n AS varchar) AS uuid)",
    })
    void testValuesAreInterchangeableWithTrino(String id)
            throws SQLException
    {
        String values =
                """
                                SELECT to_hex(retention_activity(id, seen)), to_hex(retention_activity(id, seen, 'second')),
                                    to_hex(retention_amounts(id, seen, n * 1e-1)),
                                    sum(retention_shard(id) + retention_shard(id, 999)), min(CAST(retention_key(id) AS varchar))
                                FROM (
                                    SELECT n, %s AS id, '2024-03-' || CAST(day AS varchar) || ' 20:00' AS seen
                                    FROM UNNEST(sequence(10, 99)) a (n) CROSS JOIN UNNEST(sequence(1, 3)) b (day))
                                """.formatted(id);
        List<Object> written = getOnlyElement(client.execute(values).rows());
        assertThat(written).isEqualTo(getOnlyElement(trino.execute(values).rows()));
        String activity =
                """
                                SELECT retention_merge(piece) AS activity
                                FROM UNNEST(retention_split(retention_without(retention_only(from_hex('%1$s'), from_hex('%1$s')), NULL), 3))
                                    AS pieces (shard, piece)
                                """.formatted(written.getFirst());
        assertThat(queryRows(client, UNNEST_GRID.formatted("'day', 5", activity)))
                .hasSize(3)
                .containsExactlyInAnyOrderElementsOf(queryRows(trino, "SELECT * FROM TABLE(retention(TABLE(%s), 'day', 5))".formatted(activity)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock =
            """
            retention_activity(1, TIMESTAMP '2024-01-01 20:00:00') | Write CAST(x AS date) or CAST(x AS varchar)
            retention_activity(1, '3/1/2024')                      | the order of day and month is never guessed
            retention_shard(true)                                  | user_id must be a whole number
            retention_amounts(1, '20240301', 'x')                  | amount must be a number
            retention_users(X'00')                                 | Not an activity value
            retention_grid(activity, 'day', -1)                    | max_offset must be from 0 to 10,000
            retention_grid(ARRAY[activity, activity], 'x', 'day', 1, MAP()) | The segment must be a row
            retention_grid(ARRAY[activity, activity], ROW(CAST(NULL AS varchar)), 'day', 1, MAP(ARRAY['moed'], ARRAY['on'])) \
                | The name of an option must be one of
            retention_grid(ARRAY[activity, activity], ROW(CAST(NULL AS varchar)), 'day', 9999, MAP(ARRAY['as_of'], ARRAY['2024-01-01'])) \
                | The result would have
            retention_activity(n * 10000 + m, '20240301') FROM UNNEST(sequence(1, 99)) a (n) CROSS JOIN UNNEST(sequence(1, 9999)) b (m) -- \
                | would exceed 8,000,000 bytes
            """)
    void testErrors(String expression, String message)
    {
        String sql =
                """
                                SELECT %s FROM (SELECT retention_activity(day, date_add('day', day, DATE '1990-01-01')) AS activity \
                                    FROM UNNEST(sequence(1, 999)) t (day))
                                """.formatted(expression);
        // the codes of user errors are below 0x10000
        assertThatThrownBy(() -> client.execute(sql))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(SQLException.class, e -> assertThat(e.getErrorCode()).isLessThan(0x10000));
    }

    @Test
    void testAggregateMemoryIsAccounted()
            throws SQLException
    {
        try (SqlClient limitedClient = presto.connect("UTC")) {
            limitedClient.execute("SET SESSION query_max_memory_per_node = '20MB'");
            String sql =
                    """
                                    SELECT retention_activity(n * 10000 + m, '20240301')
                                    FROM UNNEST(sequence(1, 999)) a (n) CROSS JOIN UNNEST(sequence(1, 9999)) b (m)
                                    GROUP BY retention_shard(n * 10000 + m)
                                    """;
            assertThatThrownBy(() -> limitedClient.execute(sql))
                    .hasMessageContaining("memory limit of 20MB");
        }
    }

    @Test
    void testTablesAndViews()
            throws Exception
    {
        // a zone far behind UTC, because Presto's driver returns a date as the instant of the session's midnight
        try (LocalPresto server = new LocalPresto(LocalPresto.Release.WITH_CONNECTORS, QUICK_START_JVM_OPTIONS);
                SqlClient prestoWithConnectors = server.connect("Pacific/Pago_Pago")) {
            prestoWithConnectors.getConnection().setCatalog("hive");
            String events =
                    """
                    app.events WITH (format = 'PARQUET') AS
                    SELECT
                        substr(to_hex(md5(to_big_endian_64(n))), 1, 9) AS user_id, IF(day % 5 = 0, 'share', 'browse') AS event_name,
                        CAST(ARRAY['DE', 'US', 'JP'][(n + day / 20) % 3 + 1] AS varchar) AS country,
                        CAST(IF(n % 2 = 0, 'ios', 'android') AS varchar) AS platform,
                        CAST(date_add('day', day, DATE '2024-10-01') AS varchar) AS dt
                    FROM UNNEST(sequence(1, 300)) a (n) CROSS JOIN UNNEST(sequence(0, 79)) b (day)
                    WHERE day >= n / 4 AND crc32(to_big_endian_64(n * 100 + day)) % 3 = 0""";
            for (SqlClient engine : List.of(prestoWithConnectors, trino)) {
                for (String catalog : List.of("hive", "iceberg")) {
                    engine.execute("CREATE SCHEMA %s.app".formatted(catalog));
                    engine.execute("CREATE TABLE " + catalog + "." + events);
                }
                for (String statement : SqlScript.read("docker/demo/sources.sql")) {
                    engine.execute(statement.replaceAll("date_diff\\('millisecond'.*", ""));
                }
            }
            for (String catalog : List.of("hive", "iceberg")) {
                String activity = "SELECT retention_activity(user_id, dt) AS activity FROM %s.app.events GROUP BY retention_shard(user_id)".formatted(catalog);
                assertThat(queryRows(prestoWithConnectors, UNNEST_GRID.formatted("'week', 12", activity)))
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(queryRows(trino, "SELECT * FROM TABLE(retention(TABLE(%s), 'week', 12))".formatted(activity)));
            }
            for (String viewSet : SampleData.VIEW_SETS) {
                prestoWithConnectors.executeScript("views/presto/%s.sql".formatted(viewSet));
                trino.executeScript("views/%s/views.sql".formatted(viewSet));
            }
            for (String view : List.of("ads.ads_member_retention_rate", "ads.ads_member_retention_count", "dashboards.user_retention")) {
                assertThat(queryRows(prestoWithConnectors, "SELECT * FROM " + view))
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(queryRows(trino, "SELECT * FROM " + view));
            }
        }
    }

    @Test
    void testManual()
            throws IOException, SQLException
    {
        TestDocumentation.runExamples(TestDocumentation.PRESTO_PAGE, client);
    }

    @ParameterizedTest
    @EnabledIfEnvironmentVariable(named = PublicData.SETTING, matches = ".+", disabledReason = PublicData.MISSING)
    @CsvSource({"online-retail, month, 12, 9999", "gamelaunch, day, 10, 2016-05-07"})
    void testPublishedTables(String name, String granularity, int maxOffset, String before)
            throws IOException, SQLException
    {
        // this release has no connector, so the events are a literal, reduced to the columns and rows that matter
        String events = Files.readAllLines(PublicData.resolve(name + "/events.csv")).stream()
                .skip(1)
                .filter(line -> !line.endsWith("false"))
                .map(line -> line.substring(0, line.indexOf(',') + 11))
                .distinct()
                .collect(joining(";"));
        assertThat(queryRows(client,
                """
                SELECT cohort, period_offset, retained FROM (
                    SELECT retention_grid(activity, '%s', %s) AS grid FROM (
                        SELECT retention_activity(split_part(line, ',', 1), split_part(line, ',', 2)) AS activity
                        FROM UNNEST(split('%s', ';')) AS lines (line) GROUP BY retention_shard(split_part(line, ',', 1))))
                CROSS JOIN UNNEST(grid) AS cell WHERE CAST(cohort AS varchar) < '%s'""".formatted(granularity, maxOffset, events, before)))
                .containsExactlyInAnyOrderElementsOf(PublishedTable.readRows(name));
    }

    private static String toSelectExpression(ResultColumn column)
    {
        if (column.name().startsWith(WINDOW_COLUMN_PREFIX)) {
            int windowLength = Integer.parseInt(column.name().substring(WINDOW_COLUMN_PREFIX.length()));
            return "active_users_in_windows[%s]".formatted(RandomCase.WINDOWS.indexOf(windowLength) + 1);
        }
        return switch (column.type()) {
            case TIMESTAMP -> "CAST(cohort AS varchar) || 'T' || lpad(CAST(cohort_hour AS varchar), 2, '0') || ':00'";
            case DOUBLE -> "CAST(%s AS real)".formatted(column.name());
            case DATE -> "CAST(%s AS varchar)".formatted(column.name());
            default -> column.name();
        };
    }

    // Rows of id, time, both flags, amount and the segment's columns
    private static String buildGridQuery(String function, String rows, int segmentColumns, Map<String, String> arguments)
    {
        List<String> columns = IntStream.range(0, segmentColumns).mapToObj(column -> "c" + column).toList();
        String segmentList = columns.stream().map(column -> ", " + column).collect(joining());
        List<String> options = arguments.keySet().stream().filter(name -> !name.matches("granularity|max_offset")).toList();
        String segment = formatSegment(columns);
        return """
               (SELECT %s_grid(ARRAY[start_activity, return_activity, amounts], %s, '%s'%s, MAP(ARRAY[%s], ARRAY[%s])) AS grid FROM (
                   SELECT retention_activity(id, seen, 'second') FILTER (WHERE is_start) AS start_activity,
                       retention_activity(id, seen, 'second') FILTER (WHERE is_return) AS return_activity,
                       retention_amounts(id, seen, amount, 'second') AS amounts%s
                   FROM (VALUES %s) t (id, seen, is_start, is_return, amount%7$s) GROUP BY retention_shard(id, 3)%7$s))
               CROSS JOIN UNNEST(grid) AS cell""".formatted(
                function,
                segment,
                arguments.get("granularity"),
                function.equals("retention") ? ", " + arguments.get("max_offset") : "",
                options.stream().map(TestPresto::quoteLiteral).collect(joining(", ")),
                options.stream().map(arguments::get).map(TestPresto::quoteLiteral).collect(joining(", ")),
                segmentList,
                rows);
    }

    private static String buildNamedGridQuery(AnalysisType<?> type, RandomCase testCase)
    {
        List<String> columns = IntStream.range(0, testCase.segmentColumns()).mapToObj(column -> "c" + column).toList();
        String rows = testCase.events().stream()
                .map(event -> "(%s, '%s', %s, CAST(%s AS decimal(30, 7))%s)".formatted(
                        event.user(),
                        event.time(),
                        quoteLiteral(event.name()),
                        quoteLiteral(event.amount() == null ? null : event.amount().toPlainString()),
                        event.segment().stream().map(value -> ", " + quoteLiteral(value)).collect(joining())))
                .collect(joining(", "));
        Map<Parameter<?>, String> arguments = testCase.getArgumentsFor(type);
        List<Parameter<?>> options = arguments.keySet().stream().filter(parameter -> !parameter.isRequired()).toList();
        String requiredArguments = arguments.entrySet().stream()
                .filter(argument -> argument.getKey().isRequired())
                .map(argument -> argument.getKey().getType() == ParameterType.VARCHAR ? quoteLiteral(argument.getValue()) : argument.getValue())
                .collect(joining(", "));
        return """
               (SELECT %s_grid(ARRAY[activity, event_counts, amounts], ARRAY[name], %s, %s, MAP(ARRAY[%s], ARRAY[%s])) AS grid FROM (
                   SELECT name, retention_activity(id, seen, 'second') AS activity, retention_amounts(id, seen, 1) AS event_counts,
                       retention_amounts(id, seen, amount, 'second') AS amounts%s
                   FROM (VALUES %s) t (id, seen, name, amount%6$s) GROUP BY retention_shard(id, 3), name%6$s))
               CROSS JOIN UNNEST(grid) AS cell""".formatted(
                type.name(),
                formatSegment(columns),
                requiredArguments,
                options.stream().map(Parameter::getSqlName).map(TestPresto::quoteLiteral).collect(joining(", ")),
                options.stream().map(arguments::get).map(TestPresto::quoteLiteral).collect(joining(", ")),
                columns.stream().map(column -> ", " + column).collect(joining()),
                rows);
    }

    private static String formatSegment(List<String> columns)
    {
        if (columns.isEmpty()) {
            return "ROW(CAST(NULL AS varchar))";
        }
        return "CAST(ROW(%s) AS row(%s varchar))".formatted(String.join(", ", columns), String.join(" varchar, ", columns));
    }

    private static String quoteLiteral(String value)
    {
        return value == null ? "CAST(NULL AS varchar)" : "'" + value + "'";
    }
}
