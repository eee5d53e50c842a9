package io.trinoretention.benchmark;

/**
 * The table and the columns that a query reads.
 *
 * @param dayExpression the fastest plain SQL that converts the time to a {@code date}
 */
record InputColumns(Dataset dataset, String table, String idColumn, String timeColumn, String dayExpression)
{
    static InputColumns of(Dataset dataset)
    {
        InputColumns input = new InputColumns(dataset, "hive.benchmark." + dataset.getTableName(), "uuid_id", "dt", "CAST(dt AS date)");
        if (dataset.hasLargeFiles()) {
            return input.withTime("event_timestamp", "CAST(event_timestamp AS date)");
        }
        return dataset.isPartitioned() ? input : input.withTime("event_date", "event_date");
    }

    InputColumns withTable(String newTable)
    {
        return new InputColumns(dataset, newTable, idColumn, timeColumn, dayExpression);
    }

    InputColumns withId(String newId)
    {
        return new InputColumns(dataset, table, newId, timeColumn, dayExpression);
    }

    InputColumns withTime(String newTime, String newDay)
    {
        return new InputColumns(dataset, table, idColumn, newTime, newDay);
    }
}
