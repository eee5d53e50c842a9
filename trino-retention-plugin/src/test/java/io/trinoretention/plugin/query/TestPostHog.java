package io.trinoretention.plugin.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.trinoretention.testing.PublicData;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

/**
 * The answers that PostHog's own tests assert.
 */
@EnabledIfEnvironmentVariable(named = PublicData.SETTING, matches = ".+", disabledReason = PublicData.MISSING)
final class TestPostHog
        extends AbstractRetentionQueryTest
{
    @TestFactory
    Stream<DynamicTest> testCases()
            throws IOException
    {
        try (Stream<Path> files = Files.list(PublicData.resolve("posthog"))) {
            List<Path> directories = files.filter(Files::isDirectory).sorted().toList();
            assertThat(directories).hasSize(20);
            return directories.stream().flatMap(directory -> Stream.of(Form.values())
                    .map(form -> dynamicTest(directory.getFileName() + " " + form, () -> {
                        JsonNode settings = new ObjectMapper().readTree(directory.resolve("params.json").toFile());
                        assertPublishedResult(directory, settings, form, false);
                        if (settings.get("start_property").isNull() && settings.get("return_property").isNull()) {
                            assertPublishedResult(directory, settings, form, true);
                        }
                    })));
        }
    }

    private void assertPublishedResult(Path directory, JsonNode settings, Form form, boolean usesNames)
            throws IOException
    {
        String flags = "%s AS is_start, %s AS is_return".formatted(formatCondition(settings, "start"), formatCondition(settings, "return"));
        String roleArguments = ", start_events => ARRAY['%s'], return_events => ARRAY['%s']"
                .formatted(settings.get("start_event").asText("(any)"), settings.get("return_event").asText("(any)"));
        boolean hasSegment = settings.get("by_segment").asBoolean();
        String granularity = settings.get("granularity").asText();
        String rows = Files.readAllLines(directory.resolve("events.csv")).stream()
                .skip(1)
                .map(line -> "('" + line.replace(",", "', '") + "')")
                .collect(joining(", "));
        String events =
                """
                SELECT user_id, with_timezone(CAST(utc AS timestamp), 'UTC') AT TIME ZONE '%s' AS event_time, segment, %s
                FROM (VALUES %s) t (user_id, utc, event_name, property, segment)""".formatted(
                        settings.get("time_zone").asText(),
                        usesNames ? "event_name" : flags,
                        rows);
        String arguments = "granularity => '%s', max_offset => %s, cohorts => '%s', week_start => '%s', mode => '%s', as_of => %s".formatted(
                granularity,
                settings.get("max_offset"),
                settings.get("cohort_type").asText(),
                settings.get("week_start").asText("monday"),
                settings.get("cumulative").asBoolean() ? "on_or_after" : "on",
                "date_add('%s', 1, DATE '%s') - INTERVAL '1' DAY".formatted(granularity, settings.get("last_cohort").asText()));

        List<String> actual = computeLines(
                """
                SELECT format('%%s%%s,%%s,%%s', %s, cohort, period_offset, if(period_offset = 0, cohort_size, retained))
                FROM %s WHERE cohort >= DATE '%s'""".formatted(
                        hasSegment ? "segment || ','" : "''",
                        form.formatCall(events, !usesNames, hasSegment ? List.of("segment") : List.of(), usesNames ? arguments + roleArguments : arguments),
                        settings.get("first_cohort").asText()));

        // PostHog also lists the cohorts that have no members
        List<String> expected = Files.readAllLines(directory.resolve("expected.csv")).stream().skip(1).toList();
        assertThat(actual).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected.stream()
                .filter(line -> !expected.contains(line.replaceAll("\\d+,\\d+$", "0,0")))
                .toList());
    }

    private static String formatCondition(JsonNode settings, String role)
    {
        JsonNode event = settings.get(role + "_event");
        JsonNode property = settings.get(role + "_property");
        String eventCondition = event.isNull() ? "true" : "event_name = '%s'".formatted(event.asText());
        return property.isNull() ? eventCondition : "%s AND property = '%s'".formatted(eventCondition, property.asText());
    }
}
