package io.trinoretention.plugin.query;

import com.google.common.base.Strings;
import com.google.common.collect.Streams;
import io.trino.Session;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.analysis.Parameter;
import io.trinoretention.core.analysis.growth.GrowthSpec;
import io.trinoretention.core.analysis.members.MembersSpec;
import io.trinoretention.core.analysis.predictors.PredictorsSpec;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.oracle.Event;
import io.trinoretention.core.oracle.RandomCase;
import io.trinoretention.core.schema.ResultColumn;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.spi.type.DateType.DATE;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

/**
 * Random calls through SQL, compared with the reference implementation. The core's own test runs many more.
 */
final class TestRandomCalls
        extends AbstractRetentionQueryTest
{
    private static final int FIRST_SEED = 10_000;
    private static final int CASE_COUNT = 72;
    private static final int FIRST_NAMED_SEED = FIRST_SEED + CASE_COUNT;
    private static final int NAMED_CASE_COUNT = 48;
    private static final List<String> SEGMENT_COLUMNS = List.of("first_value", "second_value", "third_value");
    private static final List<String> GROUPINGS = List.of("retention_shard(user_id)", "part", "()");

    @TestFactory
    Stream<DynamicTest> testCalls()
    {
        List<RandomCase> examples = IntStream.range(FIRST_SEED, FIRST_NAMED_SEED + NAMED_CASE_COUNT)
                .mapToObj(seed -> seed < FIRST_NAMED_SEED ? RandomCase.generate(seed) : RandomCase.generateNamed(seed, 1))
                .toList();
        String lines = examples.stream()
                .flatMap(example -> Streams.zip(example.events().stream(), example.instants().stream(), (event, time) -> formatLine(example, event, time)))
                .collect(joining(";"));
        // in several files, so that every worker reads some events of each case
        computeActual(
                """
                CREATE TABLE random_events WITH (partitioned_by = ARRAY['part']) AS
                SELECT
                    CAST(f[1] AS integer) AS seed, CAST(f[2] AS integer) AS id, CAST(f[3] AS bigint) AS utc,
                    CAST(f[4] AS boolean) AS start_flag, CAST(f[5] AS boolean) AS return_flag, CAST(nullif(f[6], '') AS decimal(30, 7)) AS amount,
                    nullif(f[7], '') AS event_name,
                    nullif(element_at(f, 8), '') AS first_value, nullif(element_at(f, 9), '') AS second_value, nullif(element_at(f, 10), '') AS third_value,
                    position %% 4 AS part
                FROM UNNEST(transform(split(VARCHAR '%s', ';'), line -> split(line, ','))) WITH ORDINALITY AS t (f, position)""".formatted(lines));
        return examples.stream().map(example -> dynamicTest("seed " + example.seed(), () -> assertMatchesReference(example)));
    }

    private void assertMatchesReference(RandomCase example)
    {
        AnalysisType<?> type = selectType(example);
        boolean isMembers = type.equals(MembersSpec.TYPE);
        // members_by_shard needs as_of, and with a behavior one that the data reaches
        int formCount = isMembers && (example.getSpec().cutoffPolicy().asOf().isEmpty() || example.getSpec().behavior().isPresent()) ? 2 : 3;
        Form form = List.of(Form.values()).get(example.seed() % formCount);
        String sql = formatQuery(example, type, form);

        ZonedDateTime now = ZonedDateTime.now(getSession().getTimeZoneKey().getZoneId());
        if (example.createReference(now).hasNoPresentEvent() && !(isMembers && form == Form.SHARDS)) {
            assertThat(query(sql)).failure()
                    .hasErrorCode(INVALID_FUNCTION_ARGUMENT)
                    .hasMessageContaining("Every event of the source is in the future");
            return;
        }
        assertThat(computeLines(selectSession(example), sql)).as(sql).isEqualTo(example.computeExpectedRows(type, now));
    }

    private Session selectSession(RandomCase example)
    {
        return switch (example.seed() < FIRST_NAMED_SEED ? 0 : example.seed() % 7) {
            case 1, 2 -> sessionWithProperty("spill_enabled", "true");
            case 3 -> sessionWithTaskFailures();
            default -> getSession();
        };
    }

    private static AnalysisType<?> selectType(RandomCase example)
    {
        AnalysisType<?> type = switch (example.seed() % 4) {
            case 1 -> MembersSpec.TYPE;
            case 2 -> GrowthSpec.TYPE;
            case 3 -> example.seed() < FIRST_NAMED_SEED ? RetentionSpec.TYPE : PredictorsSpec.TYPE;
            default -> RetentionSpec.TYPE;
        };
        return example.appliesTo(type) ? type : RetentionSpec.TYPE;
    }

    private static String formatQuery(RandomCase example, AnalysisType<?> type, Form form)
    {
        String id = example.seed() % 5 < 2 ? "id" : "CAST(id AS varchar)";
        String events = "SELECT *, %s AS user_id, from_unixtime(utc, '%s') AS event_time%s FROM random_events WHERE seed = %s"
                .formatted(id, example.zone(), example.hasFlags() ? ", start_flag AS is_start, return_flag AS is_return" : "", example.seed());
        String arguments = example.getArgumentsFor(type).entrySet().stream()
                .map(argument -> argument.getKey() + " => " + formatLiteral(argument.getKey(), argument.getValue()))
                .collect(joining(", "));
        if (example.createSpec(type).hasAmounts()) {
            arguments += ", amount => DESCRIPTOR(amount)";
        }
        List<String> segments = SEGMENT_COLUMNS.subList(0, example.segmentColumns());
        String relation = form.formatCall(type.name(), events, example.hasFlags(), segments, arguments, GROUPINGS.get(example.seed() / 3 % 3));
        if (type.equals(MembersSpec.TYPE)) {
            relation += " JOIN (SELECT * FROM UNNEST(sequence(0, 9))) AS users (id) ON retention_key(%s) = user_key".formatted(id);
        }

        AnalysisSpec spec = example.createSpec(type);
        List<String> columns = spec.getResultColumns().stream()
                .map(column -> column.type() == ResultColumn.Type.DOUBLE ? "CAST(%s AS real)".formatted(column.name()) : column.name())
                .map(column -> column.equals("user_key") ? "id" : column)
                .collect(toCollection(ArrayList::new));
        columns.addAll(spec.getSegmentColumnIndex(), segments);
        return "SELECT %s FROM %s".formatted(String.join(", ", columns), relation);
    }

    private static String formatLine(RandomCase example, Event event, Instant time)
    {
        return "%s,%s,%s,%s,%s,%s,%s,%s".formatted(
                example.seed(),
                event.user(),
                time.getEpochSecond(),
                event.isStart(),
                event.isReturn(),
                event.amount() == null ? "" : event.amount().toPlainString(),
                Strings.nullToEmpty(event.name()),
                event.segment().stream().map(Strings::nullToEmpty).collect(joining(",")));
    }

    private static String formatLiteral(Parameter<?> parameter, String value)
    {
        return switch (parameter.getType()) {
            case VARCHAR -> "'" + value + "'";
            case DATE -> "DATE '" + value + "'";
            case BIGINT_ARRAY -> "ARRAY[" + value + "]";
            case VARCHAR_ARRAY -> "ARRAY['" + value.replace(", ", "', '") + "']";
            case BIGINT, DOUBLE, DESCRIPTOR -> value;
        };
    }
}
