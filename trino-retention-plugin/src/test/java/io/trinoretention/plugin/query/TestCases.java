package io.trinoretention.plugin.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

/**
 * Small cases, most of them regression tests for a common mistake in retention queries.
 */
final class TestCases
        extends AbstractRetentionQueryTest
{
    @TestFactory
    Stream<DynamicTest> testCases()
            throws IOException
    {
        JsonNode examples = new ObjectMapper().readTree(Resources.toString(Resources.getResource("cases.json"), UTF_8));
        return examples.valueStream().flatMap(example -> Stream.of(Form.values())
                .map(form -> dynamicTest(example.get("name").asText() + " " + form, () -> assertCurves(example, form))));
    }

    @ParameterizedTest
    @EnumSource
    void testGrossRetentionWithRefunds(Form form)
    {
        String events =
                """
                SELECT * FROM (VALUES
                    ('a', '2024-01-10', 40), ('a', '2024-02-10', 60), ('b', '2024-01-11', -15), ('c', '2024-01-12', 25), ('c', '2024-02-12', -25))
                    AS t (user_id, event_time, amount)""";
        String call = form.formatCall(events, false, List.of(), "granularity => 'month', max_offset => 1, amount => DESCRIPTOR(amount)");
        assertThat(query("SELECT period_offset, gross_retention_rate, net_retention_rate FROM " + call))
                .matches("VALUES (0, 1e0, 1e0), (1, 0e0, 0.7e0)");
    }

    private void assertCurves(JsonNode example, Form form)
    {
        boolean hasFlags = example.has("start_event");
        boolean hasSegment = example.get("events").get(0).has("segment");
        String arguments = example.get("arguments").propertyStream()
                .map(argument -> argument.getKey() + " => " + (argument.getKey().equals("as_of") ? "DATE " : "") + formatLiteral(argument.getValue()))
                .collect(joining(", "));
        String call = form.formatCall(formatEvents(example, hasFlags), hasFlags, hasSegment ? List.of("segment") : List.of(), arguments);
        String sql =
                """
                SELECT cohort, CAST(%s AS varchar), cohort_size, array_agg(retained ORDER BY period_offset), array_agg(is_complete ORDER BY period_offset)
                FROM %s GROUP BY 1, 2, 3""".formatted(hasSegment ? "segment" : "NULL", call);

        assertThat(query(sql))
                .describedAs(example.get("trap").asText())
                .matches(example.get("expected").valueStream().map(TestCases::formatCurve).collect(joining(", ", "VALUES ", "")));
    }

    private static String formatEvents(JsonNode example, boolean hasFlags)
    {
        String flags = ", event = %s AS is_start, event = %s AS is_return"
                .formatted(formatLiteral(example.path("start_event")), formatLiteral(example.path("return_event")));
        String rows = example.get("events").valueStream()
                .map(event -> "(%s, TIMESTAMP '%s UTC', %s, %s)".formatted(
                        formatLiteral(event.get("user")),
                        event.get("utc").asText(),
                        formatLiteral(event.path("event")),
                        formatLiteral(event.path("segment"))))
                .collect(joining(", "));
        return "SELECT id AS user_id, utc AT TIME ZONE '%s' AS event_time, segment%s FROM (VALUES %s) t (id, utc, event, segment)"
                .formatted(example.path("zone").asText("UTC"), hasFlags ? flags : "", rows);
    }

    private static String formatCurve(JsonNode curve)
    {
        int completeRows = curve.get("complete_rows").asInt();
        return "(DATE '%s', CAST(%s AS varchar), BIGINT '%s', CAST(%s AS array(bigint)), ARRAY%s)".formatted(
                curve.get("cohort").asText(),
                formatLiteral(curve.path("segment")),
                curve.get("cohort_size"),
                formatLiteral(curve.get("retained")),
                IntStream.range(0, curve.get("retained").size()).mapToObj(row -> row < completeRows).toList());
    }

    private static String formatLiteral(JsonNode value)
    {
        return switch (value.getNodeType()) {
            case STRING -> "'" + value.asText() + "'";
            case ARRAY -> "ARRAY" + value;
            case NUMBER -> value.toString();
            default -> "NULL";
        };
    }
}
