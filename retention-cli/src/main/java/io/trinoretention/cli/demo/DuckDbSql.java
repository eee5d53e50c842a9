package io.trinoretention.cli.demo;

import io.trinoretention.core.io.NullTokens;
import io.trinoretention.launcher.SqlClient;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Quoting for DuckDB, and scans of the table {@code events}, which holds a user's file as text.
 */
final class DuckDbSql
{
    interface ValueConsumer
    {
        void accept(String value)
                throws IOException;
    }

    private DuckDbSql() {}

    static String quoteLiteral(String text)
    {
        return "'" + text.replace("'", "''") + "'";
    }

    static String quoteIdentifier(String name)
    {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static String quotePath(Path path)
    {
        // brackets escape the glob characters
        return quoteLiteral(path.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"));
    }

    static List<String> readColumnNames(SqlClient duckDb, String relation)
            throws SQLException
    {
        return duckDb.execute("SELECT * FROM %s LIMIT 0".formatted(relation)).columns();
    }

    /**
     * Passes each distinct value of {@code expression} that is not a null token to {@code consumer}, in the order of the file.
     */
    static void forEachValue(SqlClient duckDb, String expression, String condition, ValueConsumer consumer)
            throws IOException, SQLException
    {
        String query = "SELECT %1$s FROM events WHERE %1$s IS NOT NULL AND (%2$s) GROUP BY 1 ORDER BY min(rowid)".formatted(expression, condition);
        try (Statement statement = duckDb.getConnection().createStatement(); ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                String value = rows.getString(1);
                byte[] bytes = value.getBytes(UTF_8);
                if (!NullTokens.isNullToken(bytes, 0, bytes.length)) {
                    consumer.accept(value);
                }
            }
        }
    }

    static void rejectMatchingValues(SqlClient duckDb, String column, String condition, String message)
            throws IOException, SQLException
    {
        forEachValue(duckDb, column, condition, value -> {
            throw new IOException(message.formatted("'" + value + "'"));
        });
    }
}
