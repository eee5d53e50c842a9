package io.trinoretention.cli.demo;

import io.trinoretention.core.SqlText;
import io.trinoretention.core.time.Granularity;
import io.trinoretention.launcher.SqlClient;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static java.util.Locale.ENGLISH;
import static java.util.stream.Collectors.joining;

public record FileDataset(EventFile file)
        implements DemoDataset
{
    private static final int MAX_OFFSET = 12;
    private static final int MAX_COHORTS = 36;
    private static final int MAX_DAYS_BY_WEEK = 26 * 7;
    private static final Pattern RESERVED_NAME_ERROR = Pattern.compile("segments names ('.*'), which the views have a column for");

    @Override
    public void writeFiles(Path dataDirectory)
            throws IOException, SQLException
    {
        // validates --granularity before the server is started
        var _ = parseGranularity();
        Path tableDirectory = Files.createDirectories(dataDirectory.resolve("files").resolve(getSchemaName()));
        file.convertTo(tableDirectory.resolve("events.parquet"));
    }

    @Override
    public String declareAndRender(SqlClient client, boolean colored)
            throws SQLException
    {
        declareSource(client);

        String healthQuery = "SELECT coalesce(sum(events), 0), coalesce(sum(skipped_events), 0), count(day) FROM retention.%s.health"
                .formatted(getSchemaName());
        List<Object> health = client.execute(healthQuery).rows().getFirst();
        long eventCount = (long) health.get(0);
        long skippedEventCount = (long) health.get(1);
        long dayCount = (long) health.get(2);
        String summary = String.format(ENGLISH, "Read %,d rows, and skipped %,d of them that have no user or no time.", eventCount, skippedEventCount);

        String granularity = parseGranularity().orElse(chooseGranularity(dayCount)).getSqlName();
        List<List<Object>> rows = queryRetention(client, granularity);
        if (rows.isEmpty()) {
            throw new SQLException(summary + " Check --user and --time");
        }
        return "%s%n%nRetention by %s%s".formatted(summary, granularity, renderNewestCohorts(rows, colored));
    }

    @Override
    public String getSchemaName()
    {
        return file.getSchemaName();
    }

    private void declareSource(SqlClient client)
            throws SQLException
    {
        String table = "hive.files." + getSchemaName();
        client.execute("CREATE SCHEMA IF NOT EXISTS hive.files");
        // an earlier run may have had other segments
        client.execute("DROP TABLE IF EXISTS " + table);
        String segmentColumns = file.getSegmentNames().stream()
                .map(name -> ", %s varchar".formatted(DuckDbSql.quoteIdentifier(name)))
                .collect(joining());
        client.execute(
                """
                CREATE TABLE %s (user_id varchar, event_time varchar, amount decimal(38,6), event_name varchar%s)
                WITH (format = 'PARQUET', external_location = 'local:///files/%s')
                """.formatted(table, segmentColumns, getSchemaName()));
        client.execute("DROP SCHEMA IF EXISTS retention.%s CASCADE".formatted(getSchemaName()));
        try {
            client.execute("CREATE SCHEMA retention.%s WITH (%s)".formatted(getSchemaName(), buildProperties(table)));
        }
        catch (SQLException e) {
            // only the plugin knows the columns of its views, and it recommends a view, which this command cannot take
            Matcher reservedName = RESERVED_NAME_ERROR.matcher(e.getMessage());
            if (reservedName.find()) {
                throw new SQLException("--segment gives the name %s, which is a column of the results. Rename that column in the file"
                        .formatted(reservedName.group(1)), e);
            }
            throw e;
        }
    }

    private String buildProperties(String table)
    {
        List<String> properties = new ArrayList<>();
        properties.add("source = '%s'".formatted(table));
        if (file.hasAmounts()) {
            properties.add("amount = 'amount'");
        }
        if (file.hasEventNames()) {
            properties.add("event_name = 'event_name'");
        }
        if (!file.getSegmentNames().isEmpty()) {
            properties.add(file.getSegmentNames().stream().map(DuckDbSql::quoteLiteral).collect(joining(", ", "segments = ARRAY[", "]")));
        }
        return String.join(", ", properties);
    }

    private List<List<Object>> queryRetention(SqlClient client, String granularity)
            throws SQLException
    {
        String lifetimeValue = file.hasAmounts() ? "lifetime_value" : "NULL";
        String amountArgument = file.hasAmounts() ? ", amount => DESCRIPTOR(amount)" : "";
        String query =
                """
                SELECT cohort, period_offset, cohort_size, retention_rate, is_complete, %s
                FROM TABLE(retention(source => TABLE(retention.%s.activity), granularity => '%s', max_offset => %s%s))
                ORDER BY cohort, period_offset
                """.formatted(lifetimeValue, getSchemaName(), granularity, MAX_OFFSET, amountArgument);
        return client.execute(query).rows();
    }

    private String renderNewestCohorts(List<List<Object>> rows, boolean colored)
    {
        List<Object> cohorts = rows.stream()
                .map(List::getFirst)
                .distinct()
                .toList();
        Set<Object> newestCohorts = Set.copyOf(cohorts.subList(Math.max(0, cohorts.size() - MAX_COHORTS), cohorts.size()));
        List<List<Object>> newestRows = rows.stream()
                .filter(row -> newestCohorts.contains(row.getFirst()))
                .toList();
        return "%s%n%s%s".formatted(
                newestCohorts.size() < cohorts.size() ? ", for the newest %s of %s cohorts".formatted(newestCohorts.size(), cohorts.size()) : "",
                HeatMap.render(HeatMap.toCells(newestRows), colored),
                file.hasAmounts() ? renderLifetimeValues(newestRows) : "");
    }

    private static Granularity chooseGranularity(long dayCount)
    {
        if (dayCount <= MAX_COHORTS) {
            return Granularity.DAY;
        }
        return dayCount <= MAX_DAYS_BY_WEEK ? Granularity.WEEK : Granularity.MONTH;
    }

    private Optional<Granularity> parseGranularity()
    {
        return Optional.ofNullable(file.granularity)
                .map(name -> SqlText.parseEnum(EnumSet.range(Granularity.DAY, Granularity.YEAR), "--granularity", name));
    }

    private static String renderLifetimeValues(List<List<Object>> rows)
    {
        StringBuilder text = new StringBuilder("%n%nLifetime value of a member, through each offset".formatted());
        for (List<Object> row : rows) {
            if (row.get(1).equals(0)) {
                text.append("%n%s".formatted(row.getFirst()));
            }
            text.append(String.format(ENGLISH, " %,9.2f%s", (double) row.get(5), row.get(4).equals(true) ? " " : "*"));
        }
        return text.toString();
    }
}
