package io.trinoretention.cli.demo;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.time.TimeParser;
import io.trinoretention.launcher.SqlClient;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import static io.trinoretention.cli.demo.DuckDbSql.forEachValue;
import static io.trinoretention.cli.demo.DuckDbSql.quoteLiteral;
import static io.trinoretention.cli.demo.DuckDbSql.rejectMatchingValues;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

/**
 * Rewrites the column {@code event_time} in formats that the plugin reads.
 */
final class TimeColumn
{
    private static final String ISO_FORMAT = "%Y-%m-%d %H:%M:%S";
    private static final String YEAR_LAST_PATTERN = "'^(\\d{1,2})[-/.](\\d{1,2})[-/.](\\d{4}),?'";
    // The groups are three fields of the date, and the remainder
    private static final String SHORT_YEAR_PATTERN = "'^(\\d{1,2})[-/. ](\\d{1,2}|[A-Za-z]{3})[-/. ](\\d{1,2}),?($|[ T].*)'";
    private static final List<String> SHORT_YEAR_FORMATS = List.of("%d-%b-%y", "%y-%b-%d", "%d-%m-%y", "%m-%d-%y", "%y-%m-%d");
    private static final List<String> TIME_OF_DAY_FORMATS = List.of("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p");

    private TimeColumn() {}

    static void normalize(SqlClient duckDb)
            throws IOException, SQLException
    {
        normalizeShortYears(duckDb);
        normalizeDayAndMonthOrder(duckDb);
        validateTimes(duckDb);
    }

    static void normalize(SqlClient duckDb, String format)
            throws IOException, SQLException
    {
        Optional<NumericTimeFormat> numericFormat = NumericTimeFormat.findByName(format);
        if (numericFormat.isPresent()) {
            numericFormat.orElseThrow().convertNumbers(duckDb);
            // a workbook can have date cells beside numbers
            normalize(duckDb);
        }
        else {
            parseWithFormat(duckDb, format);
        }
    }

    private static void parseWithFormat(SqlClient duckDb, String format)
            throws IOException, SQLException
    {
        // the format of a date also matches that date with a time of day
        Stream<String> formats = format.matches(".*%-?[HIcXT].*") ? Stream.of(format) : TIME_OF_DAY_FORMATS.stream().map(suffix -> format + suffix);
        // a workbook can have date cells, which arrive in ISO_FORMAT, beside dates as text
        String formatList = Stream.concat(formats, Stream.of(ISO_FORMAT))
                .map(DuckDbSql::quoteLiteral)
                .collect(joining(", ", "[", "]"));
        try {
            duckDb.execute("SELECT try_strptime('', %s)".formatted(formatList));
        }
        catch (SQLException e) {
            throw new IOException("--time-format '%s' is invalid. Use specifiers such as %%Y, %%y, %%m, %%b, %%d, %%H, %%M and %%S".formatted(format), e);
        }
        String parsedTime = "try_strptime(event_time, %s)".formatted(formatList);
        rejectMatchingValues(duckDb, "event_time", parsedTime + " IS NULL", "The time %s does not match --time-format");
        // the year 1 marks a missing time
        rejectMatchingValues(
                duckDb,
                "event_time",
                "year(%s) BETWEEN 2 AND 999".formatted(parsedTime),
                "The time %s is before the year 1000. In --time-format, a year of two digits is %%y");
        duckDb.execute("UPDATE events SET event_time = strftime(%s, '%s')".formatted(parsedTime, ISO_FORMAT));
    }

    private static void normalizeShortYears(SqlClient duckDb)
            throws IOException, SQLException
    {
        String condition = "regexp_matches(event_time, %s)".formatted(SHORT_YEAR_PATTERN);
        Object example = duckDb.queryValue("SELECT arg_min(event_time, rowid) FROM events WHERE " + condition);
        if (example == null) {
            return;
        }
        String date = "regexp_replace(event_time, %s, '\\1-\\2-\\3')".formatted(SHORT_YEAR_PATTERN);
        List<String> matchingFormats = new ArrayList<>();
        for (String format : SHORT_YEAR_FORMATS) {
            // a year has two digits, and a first field that would be a future year is not a year
            String yearCondition = format.startsWith("%y")
                    ? "regexp_matches(text, '^\\d\\d') AND year(parsed) <= year(now())"
                    : "regexp_matches(text, '\\d\\d$')";
            String query =
                    """
                    SELECT bool_and(parsed IS NOT NULL AND %s)
                    FROM (SELECT text, try_strptime(text, %s) AS parsed FROM (SELECT DISTINCT %s AS text FROM events WHERE %s))
                    """.formatted(yearCondition, quoteLiteral(format), date, condition);
            if (duckDb.queryValue(query).equals(true)) {
                matchingFormats.add(format);
            }
        }
        if (matchingFormats.isEmpty()) {
            throw new IOException("No order of day, month and year fits all times such as '%s'. Save them in one format".formatted(example));
        }
        if (matchingFormats.size() > 1) {
            throw new IOException("The order of day, month and year in '%s' is ambiguous. Set --time-format to %s"
                    .formatted(example, describeFormats(example, matchingFormats)));
        }
        duckDb.execute("UPDATE events SET event_time = strftime(try_strptime(%s, %s), '%%Y-%%m-%%d') || regexp_extract(event_time, %s, 4) WHERE %s"
                .formatted(date, quoteLiteral(matchingFormats.getFirst()), SHORT_YEAR_PATTERN, condition));
    }

    private static void normalizeDayAndMonthOrder(SqlClient duckDb)
            throws IOException, SQLException
    {
        String query =
                """
                SELECT min(event_time) FILTER (first > 12), min(event_time) FILTER (second > 12), min(event_time) FILTER (first <> second)
                FROM (
                    SELECT
                        event_time,
                        TRY_CAST(regexp_extract(event_time, %1$s, 1) AS INT) AS first,
                        TRY_CAST(regexp_extract(event_time, %1$s, 2) AS INT) AS second
                    FROM events)
                """.formatted(YEAR_LAST_PATTERN);
        List<Object> examples = duckDb.execute(query).rows().getFirst();
        Object dayFirstTime = examples.get(0);
        Object monthFirstTime = examples.get(1);
        Object ambiguousTime = examples.get(2);
        if (dayFirstTime != null && monthFirstTime != null) {
            throw new IOException("The times mix two orders: '%s' has the day first, and '%s' the month. Save them in one format"
                    .formatted(dayFirstTime, monthFirstTime));
        }
        if (dayFirstTime == null && monthFirstTime == null && ambiguousTime != null) {
            throw new IOException("The order of day and month in '%s' is ambiguous. Set --time-format to %s"
                    .formatted(ambiguousTime, describeFormats(ambiguousTime, List.of("%d-%m-%Y", "%m-%d-%Y"))));
        }
        String replacement = dayFirstTime != null ? "\\3-\\2-\\1" : "\\3-\\1-\\2";
        duckDb.execute("UPDATE events SET event_time = regexp_replace(event_time, %s, '%s')".formatted(YEAR_LAST_PATTERN, replacement));
    }

    /**
     * Returns {@code formats} with the separator of {@code example}, so that each can be passed as it is.
     */
    private static String describeFormats(Object example, List<String> formats)
    {
        char separator = example.toString().replaceFirst("^\\d+", "").charAt(0);
        return formats.stream()
                .map(format -> "'" + format.replace('-', separator) + "'")
                .collect(joining(" or "));
    }

    // The plugin would reject these times too, but only after start-up, and without naming this command's options
    private static void validateTimes(SqlClient duckDb)
            throws IOException, SQLException
    {
        TimeParser parser = new TimeParser();
        forEachValue(duckDb, "event_time", "user_id IS NOT NULL", time -> {
            byte[] text = time.getBytes(UTF_8);
            try {
                parser.parse(text, 0, text.length);
            }
            catch (RetentionException e) {
                throw new IOException("Cannot read the time '%s'. Set --time-format, as in '%%d/%%m/%%y %%H:%%M', or for numbers to one of %s"
                        .formatted(time, NumericTimeFormat.listNames()), e);
            }
        });
    }
}
