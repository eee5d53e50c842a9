package io.trinoretention.launcher;

import io.trino.jdbc.QueryStats;
import io.trino.jdbc.TrinoStatement;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

import static com.google.common.collect.Iterables.getOnlyElement;

/**
 * A JDBC connection that executes each statement to completion.
 */
public final class SqlClient
        implements AutoCloseable
{
    /**
     * The result of a statement. {@code statistics} is present only if the engine is Trino.
     */
    public record Result(List<String> columns, List<List<Object>> rows, Optional<QueryStats> statistics) {}

    private interface StatementExecution
    {
        /**
         * Returns true if the statement has a result set.
         */
        boolean execute()
                throws SQLException;
    }

    private final Connection connection;

    public SqlClient(String jdbcUrl)
            throws SQLException
    {
        connection = DriverManager.getConnection(jdbcUrl);
    }

    public Connection getConnection()
    {
        return connection;
    }

    public Result execute(String sql, Object... parameters)
            throws SQLException
    {
        if (parameters.length == 0) {
            try (Statement statement = connection.createStatement()) {
                return readResult(statement, () -> statement.execute(sql));
            }
        }
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < parameters.length; index++) {
                statement.setObject(index + 1, parameters[index]);
            }
            return readResult(statement, statement::execute);
        }
    }

    public void executeScript(String projectPath, Object... parameters)
            throws SQLException
    {
        for (String statement : SqlScript.read(projectPath)) {
            execute(statement, parameters);
        }
    }

    public Object queryValue(String sql)
            throws SQLException
    {
        return getOnlyElement(execute(sql).rows()).getFirst();
    }

    @Override
    public void close()
            throws SQLException
    {
        connection.close();
    }

    private static Result readResult(Statement statement, StatementExecution execution)
            throws SQLException
    {
        AtomicReference<QueryStats> statistics = new AtomicReference<>();
        if (statement instanceof TrinoStatement trinoStatement) {
            trinoStatement.setProgressMonitor(statistics::set);
        }
        if (!execution.execute()) {
            return new Result(List.of(), List.of(), Optional.ofNullable(statistics.get()));
        }
        try (ResultSet results = statement.getResultSet()) {
            List<String> columns = new ArrayList<>();
            for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
                columns.add(results.getMetaData().getColumnLabel(column));
            }
            List<List<Object>> rows = new ArrayList<>();
            while (results.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= columns.size(); column++) {
                    row.add(results.getObject(column));
                }
                rows.add(row);
            }
            return new Result(columns, rows, Optional.ofNullable(statistics.get()));
        }
    }
}
