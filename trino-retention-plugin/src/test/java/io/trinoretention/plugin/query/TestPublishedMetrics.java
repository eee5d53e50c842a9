package io.trinoretention.plugin.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import io.trinoretention.testing.PublicData;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trinoretention.plugin.query.RetentionQueryRunner.DATA_DIRECTORY;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

/**
 * Revenue, growth and stickiness, against the answers that others published.
 */
@EnabledIfEnvironmentVariable(named = PublicData.SETTING, matches = ".+", disabledReason = PublicData.MISSING)
final class TestPublishedMetrics
        extends AbstractRetentionQueryTest
{
    private record Example(Path directory, JsonNode settings)
    {
        String getSetting(String name)
        {
            return settings.get(name).asText();
        }

        List<String> readExpectedLines()
                throws IOException
        {
            return Files.readAllLines(directory.resolve("expected.csv")).stream().skip(1).map(line -> line.replace(',', ' ')).toList();
        }

        String readHeader()
                throws IOException
        {
            return Files.readAllLines(directory.resolve("expected.csv")).getFirst();
        }

        String formatWeekStart()
        {
            boolean isDefault = settings.path("week_start").asText("").isEmpty() || settings.get("week_start").isNull();
            return "week_start => '%s'".formatted(isDefault ? "monday" : getSetting("week_start"));
        }

        /**
         * The events, with their time in the example's zone.
         */
        String formatEvents(String extraColumns)
                throws IOException
        {
            List<String> lines = Files.readAllLines(directory.resolve("events.csv"));
            return "SELECT user_id, retention_time(utc, '%s') AS event_time%s FROM (VALUES %s) t (%s)".formatted(
                    settings.path("time_zone").asText("UTC"),
                    extraColumns,
                    lines.stream().skip(1).map(line -> "('" + line.replace(",", "', '") + "')").collect(joining(", ")),
                    lines.getFirst().replace("event_time", "utc").replace("amount", "price"));
        }
    }

    private interface ExampleAssertion
    {
        void run(Example example, Form form) throws IOException;
    }

    @Test
    void testRevenue()
            throws IOException
    {
        Path tableDirectory = Files.createDirectories(DATA_DIRECTORY.resolve("revenue"));
        Files.copy(PublicData.resolve("online-retail-revenue/events.csv"), tableDirectory.resolve("events.csv"));
        assertUpdate(
                """
                CREATE TABLE revenue (user_id varchar, event_time varchar, price varchar)
                WITH (format = 'CSV', skip_header_line_count = 1, external_location = 'local:///revenue')""");
        String events = "SELECT *, CAST(price AS double) AS amount FROM revenue";
        List<String> expected = Files.readAllLines(PublicData.resolve("online-retail-revenue/expected.csv")).stream().skip(1).toList();
        String select = "SELECT format('%s,%s,%s,%.2f,%.2f,%.2f', cohort, period_offset, cohort_size, amount, cumulative_amount, lifetime_value) FROM ";
        for (Form form : Form.values()) {
            String call = form.formatCall(events, false, List.of(), "granularity => 'month', max_offset => 12, amount => DESCRIPTOR(amount)");
            assertThat(computeLines(select + call))
                    .hasSize(91)
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @TestFactory
    Stream<DynamicTest> testLifecycle()
            throws IOException
    {
        return createTests("posthog-lifecycle", 9, (example, form) -> {
            String columns = example.readHeader()
                    .replace("new", "new_users")
                    .replace("returning", "retained_users")
                    .replace("resurrecting", "resurrected_users")
                    .replace("dormant", "churned_users");
            String arguments = "granularity => '%1$s', %2$s, since => DATE '%3$s', as_of => date_add('%1$s', 1, DATE '%4$s') - INTERVAL '1' DAY".formatted(
                    example.getSetting("granularity"),
                    example.formatWeekStart(),
                    example.getSetting("first_period"),
                    example.getSetting("last_period"));
            String call = form.formatCall("growth", example.formatEvents(""), false, List.of(), arguments);
            List<String> actual = computeLines("SELECT %s FROM %s".formatted(columns, call));
            assertEqualIgnoringLeadingZeroRows(actual, example.readExpectedLines(), "\\S+( 0)+");
        });
    }

    @TestFactory
    Stream<DynamicTest> testAmounts()
            throws IOException
    {
        return createTests("posthog-amounts", 7, (example, form) -> {
            boolean isSum = example.readHeader().contains("sum");
            String isReturn = formatCondition(example, "return_event");
            String isStart = formatCondition(example, "start_event");
            String amount = isSum ? "CAST(nullif(price, '') AS double)" : "1";
            String events = example.formatEvents(", %s AS is_start, %s AS is_return, if(%2$s, %s) AS amount".formatted(isStart, isReturn, amount));
            String arguments = ("granularity => '%s', max_offset => %s, cohorts => 'recurring', mode => '%s', " +
            "as_of => DATE '%s', amount => DESCRIPTOR(amount)%s%s").formatted(
                    example.getSetting("granularity"),
                    example.getSetting("max_offset"),
                    example.settings().get("cumulative").asBoolean() ? "on_or_after" : "on",
                    example.getSetting("last_cohort").substring(0, 10),
                    isSum ? "" : ", min_amount => " + example.getSetting("min_occurrences"),
                    example.directory().endsWith("sum-purchase-before-signup") ? ", alignment => 'elapsed_time'" : "");
            String columns = example.readHeader()
                    .replace("cohort,offset", "CAST(cohort AS varchar), period_offset")
                    .replace("users", "if(period_offset = 0, cohort_size, retained)")
                    .replace("sum", "CAST(amount AS bigint)")
                    .replace("avg", "coalesce(CAST(amount / nullif(retained, 0) AS bigint), 0)");
            List<String> actual = computeLines("SELECT %s FROM %s".formatted(columns, form.formatCall(events, true, List.of(), arguments)));
            // PostHog lists only some cells, among them those of cohorts that have no members
            Set<String> cells = actual.stream().map(line -> getCellKey(line, example)).collect(toSet());
            assertThat(actual).containsAll(example.readExpectedLines().stream()
                    .filter(line -> cells.contains(getCellKey(line, example)) || !line.endsWith(" 0"))
                    .toList());
            assertThat(example.readExpectedLines()).anyMatch(actual::contains);
        });
    }

    @TestFactory
    Stream<DynamicTest> testStickiness()
            throws IOException
    {
        return createTests("posthog-stickiness", 10, (example, form) -> {
            String unit = example.getSetting("granularity");
            String first = "TIMESTAMP '%s'".formatted(example.getSetting("first"));
            // every user starts at the start of the range, so that their retained offsets are their active periods
            String startTime = unit.equals("hour")
                    ? first
                    : "date_trunc('%s', %s + INTERVAL '%s' DAY) - INTERVAL '%3$s' DAY".formatted(unit, first, unit.equals("week") ? 1 : 0);
            String events = "SELECT *, false AS is_start, true AS is_return, 1 AS amount FROM (%1$s) UNION ALL SELECT user_id, %2$s, true, false, 0 FROM (%1$s)"
                    .formatted(example.formatEvents(""), startTime);
            String arguments = "granularity => '%s', max_offset => 99, %s, as_of => date(TIMESTAMP '%s'), amount => DESCRIPTOR(amount), min_amount => "
                    .formatted(unit, example.formatWeekStart(), example.getSetting("last"));
            IntFunction<String> offsets = count -> "(SELECT user_key, array_distinct(transform(retained_offsets, n -> n / %s)) AS at_least_%s FROM %s)"
                    .formatted(example.getSetting("period_length"), count, form.formatCall("members", events, true, List.of(), arguments + count));

            List<String> rule = Splitter.on(' ').splitToList(example.getSetting("events_per_period"));
            int threshold = Integer.parseInt(rule.get(1));
            int lower = rule.get(0).equals("<=") ? 1 : threshold;
            int upper = rule.get(0).equals(">=") ? 999 : threshold + 1;
            String sql = "SELECT cardinality(array_except(at_least_%s, at_least_%s)) FROM %s JOIN %s USING (user_key)"
                    .formatted(lower, upper, offsets.apply(lower), offsets.apply(upper));
            List<Long> periodCounts = computeActual(sql).getOnlyColumn().map(Long.class::cast).toList();
            boolean cumulative = example.settings().get("cumulative").asBoolean();
            List<String> actual = IntStream.rangeClosed(1, example.readExpectedLines().size())
                    .mapToObj(count -> count + " " + periodCounts.stream().filter(periods -> cumulative ? periods >= count : periods == count).count())
                    .toList();
            assertThat(actual).containsExactlyElementsOf(example.readExpectedLines());
        });
    }

    @TestFactory
    Stream<DynamicTest> testKusto()
            throws IOException
    {
        return createTests("kusto", 3, (example, form) -> {
            String events = example.formatEvents("");
            String arguments = "granularity => 'day', windows => ARRAY[3], as_of => DATE '%s'".formatted(example.getSetting("last"));
            String growth = form.formatCall("growth", events, false, List.of(), arguments);
            String sql = switch (example.directory().getFileName().toString()) {
                case "activity-counts-metrics" -> "SELECT period, active_users, new_users, total_users FROM " + growth;
                case "sliding-window-counts" -> "SELECT period, active_users_3 FROM " + growth;
                default -> """
                           SELECT date_add('day', date_diff('day', DATE '2018-07-01', day) / 7 * 7, DATE '2018-07-01'), count(DISTINCT user_key)
                           FROM (
                               SELECT user_key, day, count(*) OVER (PARTITION BY user_key ORDER BY day RANGE INTERVAL '7' DAY PRECEDING) AS recent_days
                               FROM %s CROSS JOIN UNNEST(return_days) AS days (day))
                           WHERE day >= DATE '2018-07-01' AND recent_days >= 3
                           GROUP BY 1""".formatted(form.formatCall("members", events, false, List.of(), "granularity => 'day', max_offset => 0"));
            };
            // growth has no column of event counts
            boolean hasEvents = example.readHeader().contains(",events,");
            assertThat(computeLines(sql)).isEqualTo(example.readExpectedLines().stream()
                    .map(line -> hasEvents ? line.replaceFirst(" \\d+", "") : line)
                    .toList());
        });
    }

    private static void assertEqualIgnoringLeadingZeroRows(List<String> actual, List<String> expected, String zeros)
    {
        assertThat(actual).isNotEmpty().isEqualTo(expected.stream().dropWhile(line -> line.matches(zeros) && !actual.contains(line)).toList());
    }

    private static String getCellKey(String line, Example example)
    {
        return line.replaceFirst(example.getSetting("granularity").equals("hour") ? "^(\\S+ \\S+ \\d+).*" : "^(\\S+ \\d+).*", "$1");
    }

    private static String formatCondition(Example example, String role)
    {
        return example.settings().get(role).isNull() ? "true" : "event_name = '%s'".formatted(example.getSetting(role));
    }

    // The examples use the forms in round-robin order
    private static Stream<DynamicTest> createTests(String name, int count, ExampleAssertion assertion)
            throws IOException
    {
        try (Stream<Path> files = Files.list(PublicData.resolve(name))) {
            List<Path> directories = files.filter(Files::isDirectory).sorted().toList();
            assertThat(directories).hasSize(count);
            return directories.stream().map(directory -> dynamicTest(directory.getFileName().toString(), () -> {
                Example example = new Example(directory, new ObjectMapper().readTree(directory.resolve("params.json").toFile()));
                assertion.run(example, List.of(Form.values()).get(directories.indexOf(directory) % 3));
            }));
        }
    }
}
