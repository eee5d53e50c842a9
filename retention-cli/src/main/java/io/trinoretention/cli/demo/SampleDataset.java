package io.trinoretention.cli.demo;

import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.sample.SampleData;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

public final class SampleDataset
        implements DemoDataset
{
    private static final String QUERY =
            """
            SELECT cohort, period_offset, sum(cohort_size), sum(retained) * 1e0 / sum(cohort_size), is_complete
            FROM retention.app.retention_weekly
            WHERE cohort >= DATE '2024-10-14' AND period_offset <= 10
            GROUP BY cohort, period_offset, is_complete
            ORDER BY cohort, period_offset""";

    @Override
    public void writeFiles(Path dataDirectory)
            throws IOException
    {
        SampleData.writeFiles(dataDirectory);
    }

    @Override
    public String declareAndRender(SqlClient client, boolean colored)
            throws SQLException
    {
        SampleData.registerEvents(client);
        String heatMap = HeatMap.render(HeatMap.toCells(client.execute(QUERY).rows()), colored);
        return "%s;%n%n%s".formatted(QUERY, heatMap);
    }

    @Override
    public String getSchemaName()
    {
        return "app";
    }
}
