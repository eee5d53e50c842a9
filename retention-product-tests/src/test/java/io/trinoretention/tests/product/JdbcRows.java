package io.trinoretention.tests.product;

import io.trinoretention.launcher.SqlClient;

import java.sql.Array;
import java.sql.Date;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Typed rows that can be compared with {@code equals}.
 */
final class JdbcRows
{
    private JdbcRows() {}

    static List<Object> row(Object... values)
    {
        return Arrays.asList(values);
    }

    static List<List<Object>> queryRows(SqlClient client, String sql, Object... parameters)
            throws SQLException
    {
        List<List<Object>> rows = new ArrayList<>();
        for (List<Object> row : client.execute(sql, parameters).rows()) {
            rows.add(convertValues(row));
        }
        return rows;
    }

    private static List<Object> convertValues(List<Object> values)
            throws SQLException
    {
        List<Object> converted = new ArrayList<>();
        for (Object value : values) {
            converted.add(switch (value) {
                // a Date is an instant, which each driver chooses differently
                case Date date -> date.toLocalDate();
                case Array array -> convertValues(row((Object[]) array.getArray()));
                case null, default -> value;
            });
        }
        return converted;
    }
}
