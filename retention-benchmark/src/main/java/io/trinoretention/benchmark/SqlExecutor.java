package io.trinoretention.benchmark;

import io.trinoretention.launcher.SqlClient;

import java.sql.SQLException;

interface SqlExecutor
{
    SqlClient.Result execute(String sql)
            throws SQLException;
}
