package io.trinoretention.cli.demo;

import com.google.common.io.MoreFiles;
import io.trinoretention.core.store.event.EventNameDictionary;
import io.trinoretention.launcher.SqlClient;
import picocli.CommandLine.Option;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import static io.trinoretention.cli.demo.DuckDbSql.quoteIdentifier;
import static io.trinoretention.cli.demo.DuckDbSql.quoteLiteral;
import static io.trinoretention.cli.demo.DuckDbSql.quotePath;
import static io.trinoretention.cli.demo.DuckDbSql.readColumnNames;
import static io.trinoretention.cli.demo.DuckDbSql.rejectMatchingValues;
import static io.trinoretention.cli.demo.TableWriter.matchesName;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Locale.ENGLISH;
import static java.util.stream.Collectors.joining;

/**
 * A user's file of events, and its conversion to Parquet through an in-process DuckDB.
 */
public final class EventFile
{
    private static final int MAX_SEGMENT_COUNT = 10_000;
    // Includes formats that WorkbookReader rejects, so that they are not read as text
    private static final List<String> WORKBOOK_EXTENSIONS = List.of("xlsx", "xlsm", "xls", "xlsb", "ods", "numbers");
    // The columns of the Parquet file, and those that a declaration would take for flags
    private static final Set<String> RESERVED_COLUMN_NAMES = Set.of("user_id", "event_time", "amount", "event_name", "is_start", "is_return");

    @Option(names = "--file", required = true, paramLabel = "FILE", description = "A CSV, TSV, .xlsx or Parquet file of your own events.")
    Path path;

    @Option(names = "--user", required = true, paramLabel = "COLUMN", description = "Its column of user ids.")
    String userColumn;

    @Option(names = "--time", required = true, paramLabel = "COLUMN", description = "Its column of dates or times.")
    String timeColumn;

    @Option(names = "--amount", paramLabel = "COLUMN", description = "Its column of amounts, for lifetime value.")
    String amountColumn;

    @Option(names = "--event", paramLabel = "COLUMN", description = "Its column of event names, for any pair of start and return event, and for predictors.")
    String eventColumn;

    @Option(names = "--segment", paramLabel = "COLUMN", description = "A column to filter and compare by, such as the country. Can be repeated.")
    List<String> segmentColumns = new ArrayList<>();

    @Option(names = "--time-format", paramLabel = "FORMAT", description = {
            "The format of ambiguous times, such as %%d/%%m/%%Y or '%%m/%%d/%%y %%H:%%M'.",
            "For numbers: epoch_seconds, epoch_millis, epoch_micros or spreadsheet_days.",
    })
    String timeFormat;

    @Option(names = "--decimal-separator", paramLabel = "CHARACTER", description = "A point or a comma, for ambiguous amounts such as 1,240.")
    Character decimalSeparator;

    @Option(names = "--encoding", paramLabel = "NAME", description = "The encoding of a text file, such as windows-1252 or UTF-16. Default: UTF-8.")
    Charset encoding = UTF_8;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The sheet to read, if a workbook has several.")
    String sheet;

    @Option(names = "--granularity", paramLabel = "PERIOD", description = "day, week, month, quarter or year. Default: chosen from the file's date range.")
    String granularity;

    /**
     * Returns a name that needs no quoting in SQL or in a path.
     */
    String getSchemaName()
    {
        return "file_" + MoreFiles.getNameWithoutExtension(path).toLowerCase(ENGLISH).replaceAll("[^a-z0-9]+", "_");
    }

    boolean hasAmounts()
    {
        return amountColumn != null;
    }

    boolean hasEventNames()
    {
        return eventColumn != null;
    }

    /**
     * Returns the name of each segment in the Parquet file and in the views.
     */
    List<String> getSegmentNames()
    {
        return segmentColumns.stream()
                .map(column -> column.strip().toLowerCase(ENGLISH).replaceAll("[^\\p{L}\\p{M}\\p{N}]+", "_"))
                .toList();
    }

    /**
     * Writes the normalized columns user_id, event_time, amount and event_name, and the segments, as Parquet.
     */
    void convertTo(Path parquet)
            throws IOException, SQLException
    {
        if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
            throw new IOException("There is no file %s, or it is not readable".formatted(path));
        }
        if (decimalSeparator != null && decimalSeparator != '.' && decimalSeparator != ',') {
            throw new IOException("--decimal-separator must be '.' or ',', but is '%s'".formatted(decimalSeparator));
        }
        checkSegmentNames();
        try (SqlClient duckDb = new SqlClient("jdbc:duckdb:")) {
            duckDb.execute("SET autoinstall_known_extensions = false");
            duckDb.execute("SET TimeZone = 'UTC'");
            if (hasExtension("parquet")) {
                loadParquet(duckDb);
            }
            else {
                loadText(duckDb);
            }
            // concatenated files repeat the header
            duckDb.execute("DELETE FROM events WHERE lower(user_id) = lower(?) AND lower(event_time) = lower(?)", userColumn.strip(), timeColumn.strip());
            checkDistinctCount(duckDb, "--event", List.of("event_name"), EventNameDictionary.MAX_NAMES);
            checkDistinctCount(duckDb, "--segment", getSegmentNames(), MAX_SEGMENT_COUNT);
            clearMissingValues(duckDb);
            normalizeIds(duckDb);
            if (timeFormat == null) {
                TimeColumn.normalize(duckDb);
            }
            else {
                TimeColumn.normalize(duckDb, timeFormat);
            }
            AmountColumn.normalize(duckDb, hasNumericAmounts(duckDb) ? Optional.of('.') : Optional.ofNullable(decimalSeparator));
            duckDb.execute(
                    """
                    COPY (SELECT * REPLACE (TRY_CAST(amount AS DECIMAL(38, 6)) AS amount) FROM events
                        WHERE coalesce(user_id, event_time, amount) IS NOT NULL)
                    TO %s (FORMAT parquet)
                    """.formatted(quoteLiteral(parquet.toString())));
        }
    }

    private void checkSegmentNames()
            throws IOException
    {
        Set<String> usedNames = new HashSet<>(RESERVED_COLUMN_NAMES);
        for (String name : getSegmentNames()) {
            if (name.isEmpty() || !usedNames.add(name)) {
                throw new IOException("--segment gives the name '%s', which is empty, repeated or reserved. Omit that column, or rename it in the file"
                        .formatted(name));
            }
        }
    }

    private static void checkDistinctCount(SqlClient duckDb, String option, List<String> columns, int maxCount)
            throws IOException, SQLException
    {
        if (columns.isEmpty()) {
            return;
        }
        String columnList = columns.stream().map(DuckDbSql::quoteIdentifier).collect(joining(", "));
        String query = "SELECT count(*) FROM (SELECT DISTINCT %1$s FROM events WHERE coalesce(%1$s) IS NOT NULL)".formatted(columnList);
        long count = (long) duckDb.queryValue(query);
        if (count > maxCount) {
            throw new IOException(String.format(
                    ENGLISH,
                    "%s selects %,d distinct values, but at most %,d are allowed. Choose a column with fewer values",
                    option,
                    count,
                    maxCount));
        }
    }

    private boolean hasExtension(String extension)
    {
        return MoreFiles.getFileExtension(path).equalsIgnoreCase(extension);
    }

    private void loadParquet(SqlClient duckDb)
            throws IOException
    {
        try {
            duckDb.execute("CREATE VIEW file_rows AS FROM read_parquet(%s, hive_partitioning = false)".formatted(quotePath(path)));
            selectColumns(duckDb);
        }
        catch (SQLException e) {
            throw createReadException("Parquet", "Export it again", e);
        }
    }

    private void loadText(SqlClient duckDb)
            throws IOException
    {
        Path csv = Files.createTempFile("events", ".csv");
        try {
            TableWriter table = new TableWriter(csv, List.of(userColumn, timeColumn), listSelectedColumns());
            if (WORKBOOK_EXTENSIONS.stream().anyMatch(this::hasExtension)) {
                WorkbookReader.read(path, Optional.ofNullable(sheet), table);
            }
            else {
                CsvReader.read(path, encoding, table);
            }
            duckDb.execute("CREATE TABLE file_rows AS FROM " + table.buildReadExpression());
            selectColumns(duckDb);
        }
        catch (SQLException e) {
            throw createReadException("a table", "Check --encoding, and that no row is longer than 2 MB", e);
        }
        finally {
            Files.delete(csv);
        }
    }

    private List<String> listSelectedColumns()
    {
        return Stream.concat(Stream.of(userColumn, timeColumn, amountColumn, eventColumn), segmentColumns.stream())
                .filter(Objects::nonNull)
                .toList();
    }

    // DuckDB's message is left out, since it recommends options that this command does not have
    private IOException createReadException(String format, String advice, Exception cause)
    {
        return new IOException("Cannot read %s as %s. %s".formatted(path.getFileName(), format, advice), cause);
    }

    private void selectColumns(SqlClient duckDb)
            throws IOException, SQLException
    {
        List<String> items = new ArrayList<>();
        items.add(buildTextExpression(duckDb, "--user", userColumn) + " AS user_id");
        items.add(buildTextExpression(duckDb, "--time", timeColumn) + " AS event_time");
        items.add(buildTextExpression(duckDb, "--amount", amountColumn) + " AS amount");
        items.add(buildTextExpression(duckDb, "--event", eventColumn) + " AS event_name");
        for (int index = 0; index < segmentColumns.size(); index++) {
            items.add(buildTextExpression(duckDb, "--segment", segmentColumns.get(index)) + " AS " + quoteIdentifier(getSegmentNames().get(index)));
        }
        duckDb.execute("CREATE TABLE events AS SELECT %s FROM file_rows".formatted(String.join(", ", items)));
    }

    private boolean hasNumericAmounts(SqlClient duckDb)
            throws IOException, SQLException
    {
        return hasAmounts() &&
                !duckDb.queryValue("SELECT typeof(any_value(%s)) FROM file_rows".formatted(findColumn(duckDb, "--amount", amountColumn))).equals("VARCHAR");
    }

    private String buildTextExpression(SqlClient duckDb, String option, String expectedName)
            throws IOException, SQLException
    {
        if (expectedName == null) {
            return "NULL::VARCHAR";
        }
        return "nullif(regexp_replace(CAST(%s AS VARCHAR), '^[\\s\\pZ]+|[\\s\\pZ]+$', '', 'g'), '')".formatted(findColumn(duckDb, option, expectedName));
    }

    /**
     * Returns the quoted name of the column of {@code file_rows} that matches {@code expectedName}.
     */
    private String findColumn(SqlClient duckDb, String option, String expectedName)
            throws IOException, SQLException
    {
        List<String> columns = readColumnNames(duckDb, "file_rows");
        return quoteIdentifier(columns.stream()
                .filter(name -> matchesName(name, expectedName))
                .findFirst()
                .orElseThrow(() -> new IOException("%s has no column '%s', which %s names. Its columns are: %s"
                        .formatted(path.getFileName(), expectedName, option, String.join(", ", columns)))));
    }

    /**
     * Sets the missing values of spreadsheets, #N/A, and of R, NA, to NULL.
     */
    private static void clearMissingValues(SqlClient duckDb)
            throws SQLException
    {
        for (String column : List.of("user_id", "event_time", "amount")) {
            duckDb.execute("UPDATE events SET %1$s = NULL WHERE %1$s IN ('#N/A', 'NA')".formatted(column));
        }
    }

    private static void normalizeIds(SqlClient duckDb)
            throws IOException, SQLException
    {
        rejectMatchingValues(
                duckDb,
                "user_id",
                "regexp_full_match(user_id, '#(DIV/0!|NAME\\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)')",
                "The id %s is the error value of a formula. Correct the formula, or empty the cell");
        rejectMatchingValues(
                duckDb,
                "user_id",
                "regexp_full_match(user_id, '-?\\d([.,]\\d+[eE]\\+?|[eE]\\+)\\d+')",
                "The id %s was rounded by a spreadsheet, so different users may have become one. Export the column as text");
        // 17.000 can be seventeen thousand, and must not become the user 17
        duckDb.execute(
                """
                UPDATE events SET user_id = regexp_replace(user_id, '^(-?\\d+)[.,]0+$', '\\1')
                WHERE NOT regexp_full_match(user_id, '-?[1-9]\\d{0,2}[.,]000')
                """);
    }
}
