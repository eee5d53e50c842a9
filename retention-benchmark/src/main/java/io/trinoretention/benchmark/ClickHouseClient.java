package io.trinoretention.benchmark;

import com.google.common.base.Splitter;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.SqlClient;

import java.io.BufferedWriter;
import java.io.EOFException;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * An embedded ClickHouse in a Node.js process, which starts with the first statement. All values of a result are text.
 */
final class ClickHouseClient
        implements SqlExecutor, AutoCloseable
{
    private Process process;

    @Override
    public SqlClient.Result execute(String sql)
            throws SQLException
    {
        try {
            if (process == null) {
                String script = ProjectFiles.TOOLS.resolve("clickhouse/run-queries.ts").toString();
                process = new ProcessBuilder("node", script).redirectError(Redirect.INHERIT).start();
            }
            BufferedWriter writer = process.outputWriter(UTF_8);
            writer.write(sql.replace('\n', ' ') + "\n");
            writer.flush();
            return readResult();
        }
        catch (IOException e) {
            throw new SQLException("Cannot run ClickHouse: " + e.getMessage(), e);
        }
    }

    @Override
    public void close()
            throws IOException
    {
        if (process != null) {
            process.getOutputStream().close();
            process.onExit().join();
        }
    }

    private SqlClient.Result readResult()
            throws IOException, SQLException
    {
        String status = readLine();
        List<List<Object>> rows = new ArrayList<>();
        for (String line = readLine(); !line.isEmpty(); line = readLine()) {
            rows.add(List.copyOf(Splitter.on('\t').splitToList(line.replace("\\N", "null"))));
        }
        if (!status.equals("OK")) {
            throw new SQLException(status);
        }
        return new SqlClient.Result(List.of(), rows, Optional.empty());
    }

    private String readLine()
            throws IOException
    {
        String line = process.inputReader(UTF_8).readLine();
        if (line == null) {
            throw new EOFException("Node.js exited with status " + process.onExit().join().exitValue());
        }
        return line;
    }
}
