package io.trinoretention.core.time;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;

/**
 * Builds the SQL hints in errors about unparseable times. A hint lists every interpretation that is valid for the value, and prefers none.
 */
public final class TimeConversionHints
{
    private static final Pattern YEAR_LAST = Pattern.compile(
            "(?<first>\\d{1,2})(?<separator>[-/.])(?<second>\\d{1,2})\\k<separator>(?<year>\\d{4})" +
                    "(?:(?<timeSeparator>[ T])\\d{1,2}:\\d\\d(?<seconds>:\\d\\d)?(?<fraction>\\.\\d{1,9})?(?<amPm> ?[AaPp][Mm])?)?");
    private static final Pattern NUMBER = Pattern.compile("(?<integer>\\d{1,19})(?<fraction>\\.\\d+)?");
    private static final Pattern DATE_AND_HOUR = Pattern.compile("(19|20)\\d\\d[01]\\d[0-3]\\d[0-2]\\d([0-5]\\d)?");
    private static final String YYYYMMDD = "date_parse(CAST(CAST(x AS bigint) AS varchar), '%Y%m%d') for yyyymmdd, which keeps its own zone";
    private static final String SPREADSHEET = "date_add('second', CAST(round(CAST(x AS double) * 86400) AS bigint), TIMESTAMP '1899-12-30 00:00:00') " +
            "for a spreadsheet's day number, which keeps its own zone";
    private static final String NUMBER_HINT_PREFIX = "the unit of a number is never guessed. Write ";
    private static final String DEFAULT_HINT = "text must be a real date with the year first or a month's name, " +
            "such as '2024-03-01', '20240301', '2024-03-01 09:30:00' or 'Mar 1 2024'. Convert other spellings first, with date_parse or parse_datetime";
    private static final List<String> EPOCH_UNITS = List.of("seconds", "milliseconds", "microseconds", "nanoseconds");

    private TimeConversionHints() {}

    /**
     * Returns the hint for a numeric column, whose values are unknown during analysis.
     */
    public static String getHintForNumbers()
    {
        String epochHints = IntStream.range(0, EPOCH_UNITS.size())
                .mapToObj(TimeConversionHints::formatEpochHint)
                .collect(joining("; "));
        return NUMBER_HINT_PREFIX + "%s; %s; or %s".formatted(YYYYMMDD, epochHints, SPREADSHEET);
    }

    static String getHintForText(String text)
    {
        return findDateOrderHint(text)
                .or(() -> findNumberConversion(text).map(conversion -> NUMBER_HINT_PREFIX + conversion))
                .orElse(DEFAULT_HINT);
    }

    private static Optional<String> findDateOrderHint(String text)
    {
        Matcher date = YEAR_LAST.matcher(text);
        if (!date.matches()) {
            return Optional.empty();
        }
        List<String> hints = Stream.of(true, false)
                .flatMap(dayFirst -> formatDateOrderHint(date, dayFirst).stream())
                .toList();
        if (hints.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of("the order of day and month is never guessed. Write " + String.join(", or ", hints));
    }

    private static Optional<String> findNumberConversion(String text)
    {
        Matcher number = NUMBER.matcher(text);
        if (!number.matches()) {
            return Optional.empty();
        }
        int digitCount = number.group("integer").length();
        if (digitCount == 5) {
            return Optional.of(SPREADSHEET);
        }
        if (digitCount == 8 && number.group("fraction") != null) {
            return Optional.of(YYYYMMDD.replace("CAST(x AS bigint)", "CAST(CAST(x AS double) AS bigint)"));
        }
        // since 1973, epoch seconds have had 9 or 10 digits, and each finer unit has three more
        if (digitCount < 9 || digitCount % 3 == 2) {
            return Optional.empty();
        }
        String conversion = formatEpochHint((digitCount - 9) / 3);
        if (DATE_AND_HOUR.matcher(text).matches()) {
            conversion += ", or date_parse(x, '%s') for a date and a time".formatted(digitCount == 10 ? "%Y%m%d%H" : "%Y%m%d%H%i");
        }
        return Optional.of(conversion);
    }

    private static String formatEpochHint(int unitIndex)
    {
        String division = unitIndex == 0 ? "" : " / 1e" + 3 * unitIndex;
        return "from_unixtime(floor(CAST(x AS double)%s), 'UTC') for epoch %s".formatted(division, EPOCH_UNITS.get(unitIndex));
    }

    private static Optional<String> formatDateOrderHint(Matcher date, boolean dayFirst)
    {
        int day = Integer.parseInt(date.group(dayFirst ? "first" : "second"));
        int month = Integer.parseInt(date.group(dayFirst ? "second" : "first"));
        int year = Integer.parseInt(date.group("year"));
        if (month < 1 || month > 12 || !YearMonth.of(year, month).isValidDay(day)) {
            return Optional.empty();
        }
        String format = String.join(date.group("separator"), dayFirst ? "%d" : "%m", dayFirst ? "%m" : "%d", "%Y") + getTimeOfDayFormat(date);
        return Optional.of("date_parse(x, '%s') if the %s comes first (%s)".formatted(format, dayFirst ? "day" : "month", LocalDate.of(year, month, day)));
    }

    private static String getTimeOfDayFormat(Matcher date)
    {
        String separator = date.group("timeSeparator");
        if (separator == null) {
            return "";
        }
        String amPm = date.group("amPm");
        return separator +
                (amPm == null ? "%H:%i" : "%h:%i") +
                (date.group("seconds") == null ? "" : ":%s") +
                (date.group("fraction") == null ? "" : ".%f") +
                (amPm == null ? "" : amPm.replaceAll("\\w+", "%p"));
    }
}
