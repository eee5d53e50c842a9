package io.trinoretention.cli.demo;

import io.trinoretention.launcher.SqlClient;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Stream;

import static io.trinoretention.cli.demo.DuckDbSql.rejectMatchingValues;
import static java.util.Locale.ENGLISH;
import static java.util.stream.Collectors.joining;

/**
 * The values of {@code --time-format} for times that are numbers.
 */
enum NumericTimeFormat
{
    EPOCH_SECONDS("floor(%s)", 1971),
    EPOCH_MILLIS("floor(%s / 1000)", 1971),
    EPOCH_MICROS("floor(%s / 1000000)", 1971),
    // Days since 1899-12-30, in which 1970-01-01 is 25569
    SPREADSHEET_DAYS("round((%s - 25569) * 86400)", 1903);

    private static final int MAX_YEAR = 2200;
    private static final String NUMBER = "TRY_CAST(replace(event_time, ',', '.') AS DOUBLE)";

    private final String epochSecondTemplate;
    // A number in another unit is outside the years from minYear to MAX_YEAR
    private final int minYear;

    NumericTimeFormat(String epochSecondTemplate, int minYear)
    {
        this.epochSecondTemplate = epochSecondTemplate;
        this.minYear = minYear;
    }

    static Optional<NumericTimeFormat> findByName(String name)
    {
        return Stream.of(values())
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findFirst();
    }

    static String listNames()
    {
        return Stream.of(values())
                .map(format -> format.name().toLowerCase(ENGLISH))
                .collect(joining(", "));
    }

    /**
     * Rewrites the numbers of the column {@code event_time} as text in UTC, and 0 as NULL.
     */
    void convertNumbers(SqlClient duckDb)
            throws IOException, SQLException
    {
        duckDb.execute("UPDATE events SET event_time = NULL WHERE %s = 0".formatted(NUMBER));
        String epochSecond = epochSecondTemplate.formatted(NUMBER);
        rejectMatchingValues(
                duckDb,
                "event_time",
                "%s NOT BETWEEN epoch(DATE '%s-01-01') AND epoch(DATE '%s-12-31')".formatted(epochSecond, minYear, MAX_YEAR),
                "The time %%s is not in the years %s to %s. Set --time-format to its unit: one of %s".formatted(minYear, MAX_YEAR, listNames()));
        duckDb.execute("UPDATE events SET event_time = strftime(to_timestamp(%s), '%%Y-%%m-%%d %%H:%%M:%%S') WHERE isfinite(%s)"
                .formatted(epochSecond, NUMBER));
    }
}
