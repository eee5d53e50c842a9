package io.trinoretention.benchmark;

import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.sample.EventTable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/**
 * The server and the settings of a benchmark run. A dataset is generated when a case first needs it, and is kept for later runs.
 */
record BenchmarkContext(SqlClient trino, int trinoPort, SqlExecutor clickHouse, QueryTimer timer, Path dataDirectory, long eventCount, long seed, boolean quick)
{
    void ensureDataset(Dataset dataset)
            throws IOException, SQLException
    {
        EventTable table = dataset.createEventTable(eventCount, seed);
        if (!Files.exists(table.getDirectory(dataDirectory))) {
            System.err.println("Generating " + table.getQualifiedName());
        }
        table.writeFilesIfAbsent(dataDirectory);
        table.register(trino);
    }

    /**
     * Returns {@code input} with a table expression that reads the same files in DuckDB.
     */
    InputColumns forDuckDb(InputColumns input)
    {
        return input.withTable("read_parquet(%s)".formatted(quoteFilePattern(input.dataset())));
    }

    /**
     * Returns the glob of a dataset's files, as an SQL literal.
     */
    String quoteFilePattern(Dataset dataset)
    {
        Path directory = dataset.createEventTable(eventCount, seed).getDirectory(dataDirectory);
        return "'%s/**/*.parquet'".formatted(directory.toString().replace("'", "''"));
    }

    void createTableIfAbsent(String table, String properties, String query)
            throws SQLException
    {
        trino.execute("CREATE SCHEMA IF NOT EXISTS " + table.substring(0, table.lastIndexOf('.')));
        trino.execute("CREATE TABLE IF NOT EXISTS %s WITH (format = 'PARQUET'%s) AS %s".formatted(table, properties, query));
    }
}
