package io.trinoretention.cli.demo;

import io.trinoretention.launcher.SqlClient;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

/**
 * The events of the demo: the sample, or a user's file.
 */
interface DemoDataset
{
    /**
     * Writes the events as Parquet. Needs no server.
     */
    void writeFiles(Path dataDirectory)
            throws IOException, SQLException;

    /**
     * Declares the source, and returns the report to print.
     */
    String declareAndRender(SqlClient client, boolean colored)
            throws SQLException;

    /**
     * Returns the name of the source's schema in the catalog {@code retention}.
     */
    String getSchemaName();
}
