package io.trinoretention.plugin.query;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.List;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.spi.StandardErrorCode.MISSING_ARGUMENT;
import static io.trino.spi.StandardErrorCode.TYPE_MISMATCH;
import static io.trinoretention.plugin.error.RetentionErrorCode.RETENTION_INVALID_ACTIVITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

final class TestErrors
        extends AbstractRetentionQueryTest
{
    private static final String EVENT = "1 AS user_id, DATE '2024-03-01' AS event_time";
    private static final String TEXT_ID_ACTIVITY = "SELECT retention_activity('1', current_date) AS activity";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock =
            """
            granularity => 'minute', max_offset => 3 | granularity must be one of 'hour', 'day', 'week', 'month', 'quarter', 'year', but is 'minute'
            granularity => NULL, max_offset => 3   | granularity must be one of 'hour', 'day', 'week', 'month', 'quarter', 'year', but is NULL
            granularity => 'hour', max_offset => 3, alignment => 'elapsed_days' | granularity => 'hour' needs the alignment 'calendar' or 'elapsed_time'
            $, min_amount => 3               | min_amount needs amount
            $, amount => DESCRIPTOR(plan)    | amount must be a number, but is varchar(3)
            $, amount => DESCRIPTOR(price)   | source has no column price, which amount names
            $, amount => DESCRIPTOR(retained, user_id)         | amount takes one column, but names retained, user_id
            $, amount => DESCRIPTOR(retained), min_amount => nan() | min_amount must be a finite number, but is NaN
            granularity => 'day', max_offset => -1    | max_offset must be from 0 to 10,000, but is -1
            granularity => 'day', max_offset => 10001 | max_offset must be from 0 to 10,000, but is 10001
            granularity => 'day', max_offset => NULL  | max_offset must be from 0 to 10,000, but is NULL
            $, cohorts => 'all'              | cohorts must be one of 'first_time', 'recurring', but is 'all'
            $, segment_value => 'last'       | segment_value must be one of 'first', 'first_known', 'min', but is 'last'
            $, mode => 'rolling'             | mode must be one of 'on', 'on_or_after', 'on_or_before', 'returned_by', 'streak', but is 'rolling'
            $, week_start => 'sun' | week_start must be one of 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday', but is 'sun'
            $, alignment => '24h'            | alignment must be one of 'calendar', 'elapsed_days', 'elapsed_time', but is '24h'
            $, cohort_granularity => 'ever'  | cohort_granularity must be one of 'hour', 'day', 'week', 'month', 'quarter', 'year', but is 'ever'
            $, cohort_granularity => 'day'   | cohort_granularity must be granularity ('week') or a longer period, but is 'day'
            $, brackets => ARRAY[4, 1]       | brackets must be rising offsets from 1 to max_offset (9), such as ARRAY[1, 4, 8], but is ARRAY[4, 1]
            $, brackets => ARRAY[0, 1]       | from 1 to max_offset (9), such as ARRAY[1, 4, 8], but is ARRAY[0, 1]
            $, brackets => ARRAY[1, 10]      | from 1 to max_offset (9), such as ARRAY[1, 4, 8], but is ARRAY[1, 10]
            $, brackets => ARRAY[]           | such as ARRAY[1, 4, 8], but is empty
            $, brackets => ARRAY[1, NULL]    | such as ARRAY[1, 4, 8], but holds NULL
            $, brackets => ARRAY[1], mode => 'streak' | brackets need mode => 'on', but mode is 'streak'. Leave out one of the two
            $, segment_by => DESCRIPTOR(city) \
            | source has no column city, which segment_by names. Its columns are: user_id, event_time, plan, retained, tags. Add it
            $, segment_by => DESCRIPTOR(plan, PLAN)   | segment_by names plan twice
            $, segment_by => DESCRIPTOR(plan varchar) | segment_by takes names without types. Write DESCRIPTOR(plan)
            $, segment_by => DESCRIPTOR(retained) \
            | segment_by names retained, which is a column of the result. Rename it in the source, as in retained AS source_retained
            $, segment_by => DESCRIPTOR(tags)         | segment_by needs columns that can be ordered, but tags is map(integer, integer). Select a value from it
            """)
    void testArguments(String arguments, String message)
    {
        String source = "source => TABLE(SELECT %s, 'pro' AS plan, 1 AS retained, MAP(ARRAY[1], ARRAY[1]) AS tags)".formatted(EVENT);
        assertAnalysisFails(source + ", " + arguments.replace("$", "granularity => 'week', max_offset => 9"), message);
    }

    @Test
    void testArgumentsThatTrinoRejects()
    {
        String sql = "EXPLAIN (TYPE VALIDATE) SELECT * FROM TABLE(retention(source => TABLE(SELECT %s), granularity => 'day'%s))";
        assertThat(query(sql.formatted(EVENT, ""))).failure()
                .hasErrorCode(MISSING_ARGUMENT)
                .hasMessageContaining("Missing argument: MAX_OFFSET");
        assertThat(query(sql.formatted(EVENT, ", max_offset => 9, as_of => 20240301"))).failure()
                .hasErrorCode(TYPE_MISMATCH)
                .hasMessageContaining("Cannot cast type integer to date");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock =
            """
            1 AS uid, 2 \
            | source needs the columns user_id and event_time, or activity. Its columns are: uid, (no name). Name them with aliases: SELECT device_id AS user_id
            1 AS uid, 2 AS event_time | source has no column user_id. Its columns are: uid, event_time. Add it with an alias, as in SELECT device_id AS user_id
            1 AS user_id, 2 AS dt        | source has no column event_time. Its columns are: user_id, dt. Add it with an alias, as in SELECT dt AS event_time
            $, true AS is_start \
            | source has no column is_return. Its columns are: user_id, event_time, is_start. Add it with an alias, as in SELECT event_name = 'purchase' AS \
            is_return
            $, true AS is_return         | source has no column is_start
            $, X'' AS activity           | source has columns of both forms. Its columns are: user_id, event_time, activity. Keep either
            $, 2 AS USER_ID              | source has more than one column user_id
            $, 1 AS is_start, true AS is_return    | is_start must be boolean, but is integer. Write a condition
            X'' AS activity, true AS is_start, true AS is_return \
            | To keep starts and returns apart, select if(is_start, activity) AS start_activity, if(is_return, activity) AS return_activity
            X'' AS start_activity \
            | source has no column return_activity. Its columns are: start_activity. Add it with an alias, as in SELECT retention_activity(user_id, \
            event_time) FILTER
            X'' AS return_activity                 | source has no column start_activity
            X'' AS activity, X'' AS start_activity | source has activity as well as start_activity or return_activity
            'login' AS activity                    | activity must be varbinary, but is varchar(5). Make it with SELECT retention_activity(
            """)
    void testSources(String columns, String message)
    {
        assertAnalysisFails("TABLE(SELECT %s), 'day', 1".formatted(columns.replace("$", EVENT)), message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', value = {
            "true | boolean", "DATE '2024-03-01' | date", "ROW(1, 2) | row(integer, integer)", "JSON '1' | json",
    })
    void testUnsupportedIdTypes(String id, String type)
    {
        String message = "user_id must be a whole number, varchar, char, varbinary or uuid, but is %s. Write CAST(x AS varchar)".formatted(type);
        assertAnalysisFails("TABLE(SELECT %s AS user_id, current_date AS event_time), 'day', 1".formatted(id), message);
        assertInvalidArgument("SELECT retention_activity(%s, current_date)".formatted(id), message);
        assertInvalidArgument("SELECT retention_shard(%s)".formatted(id), message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"20240301", "1709251200000", "1709251200e0", "1709251200.5"})
    void testNumbersAsTimes(String time)
    {
        String[] parts = {
                "the unit of a number is never guessed",
                "for yyyymmdd",
                "'UTC') for epoch seconds",
                "'UTC') for epoch milliseconds",
                "'UTC') for epoch microseconds",
                "for a spreadsheet's day number",
        };
        assertAnalysisFails("TABLE(SELECT 1 AS user_id, %s AS event_time), 'day', 1".formatted(time), parts);
        assertInvalidArgument("SELECT retention_activity(1, %s)".formatted(time), parts);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock =
            """
            1 | TIME '09:30'  | event_time must be a date, a timestamp or text, but is time(0). Select a column that has the event's date
            1 | '01/03/2024'  | Cannot read event_time '01/03/2024': the order of day and month is never guessed
            1 | '2567-03-01'  | Every event of the source is in the future
            1.5 | current_date | user_id 1.5 is not a whole number
            15e-1 | current_date | user_id 1.5 is not a whole number
            1e16 | current_date | user_id 1.0E16 is too large for its floating-point type to be exact
            REAL '16777216' | current_date | is too large for its floating-point type to be exact
            DECIMAL '9223372036854775808' | current_date | user_id 9223372036854775808 is outside the range of bigint. Write CAST(user_id AS varchar)
            """)
    void testValues(String id, String time, String message)
    {
        String events = "SELECT %s AS user_id, %s AS event_time".formatted(id, time);
        for (Form form : Form.values()) {
            assertInvalidArgument("SELECT * FROM " + form.formatCall(events, false, List.of(), "granularity => 'day', max_offset => 1"), message);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock =
            """
            SELECT retention_activity(1, current_date, 'minute') | The third argument of retention_activity must be one of 'day', 'second', but is 'minute'
            SELECT retention_activity(1, current_date, NULL)     | The third argument of retention_activity must be one of 'day', 'second', but is NULL
            SELECT retention_shard(1, 0)                         | The count of shards must be from 1 to 2,147,483,647, but is 0
            SELECT retention_amounts(1, current_date, nan())     | amount must be a finite number or NULL, but is NaN
            SELECT retention_amounts(1, current_date, '5')       | amount must be a number
            SELECT retention_time(current_date, 'Mars')          | The zone of retention_time must be a zone such as
            SELECT retention_time('2024-03-01 09:30 IST', 'UTC') | an abbreviation can stand for several zones
            SELECT * FROM TABLE(growth(TABLE($), 'hour'))        | granularity must be one of 'day', 'week', 'month', 'quarter', 'year', but is 'hour'
            SELECT * FROM TABLE(growth(source => TABLE($), granularity => 'day', windows => ARRAY[7, 7])) | windows must be up to 32 different numbers
            SELECT * FROM TABLE(merge_shards(TABLE($)))          | merge_shards takes all rows and columns of retention_by_shard
            SELECT * FROM TABLE(retention_by_shard(TABLE($), 'day', 1)) | retention_by_shard needs PARTITION BY
            SELECT * FROM TABLE(members_by_shard(TABLE(SELECT *, BIGINT '0' AS shard FROM ($)) PARTITION BY shard, 'day', 1)) | has users of other shards
            """)
    void testActivityFunctions(String sql, String message)
    {
        assertInvalidArgument(sql.replace("$", TEXT_ID_ACTIVITY), message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock =
            """
            SELECT * FROM TABLE(merge_shards(TABLE(SELECT X'00' AS partial, CAST(NULL AS row(a date)) AS result))) | Not a partial result
            SELECT retention_users(X'00')                        | Not an activity value
            SELECT retention_merge(X'')                          | Not an activity value
            SELECT retention_users(substr(retention_activity(1, current_date), 1, 20))       | Corrupt activity value: checksum at byte offset 16 must be
            SELECT * FROM TABLE(retention(TABLE(SELECT concat(X'5241435409', md5(X'')) AS activity), 'day', 1)) \
            | format version 9, which is newer than this release reads (1)
            SELECT * FROM TABLE(retention(TABLE($), 'hour', 1))  | granularity => 'hour' needs every time
            SELECT * FROM TABLE(retention(TABLE(SELECT retention_amounts(1, current_date, 5) AS activity), 'day', 1)) \
            | activity needs a value of retention_activity, but got one of retention_amounts
            SELECT retention_merge(activity) FROM (SELECT retention_amounts('1', current_date, 5) AS activity UNION ALL $) | A merge with
            SELECT retention_merge(activity) FROM (SELECT retention_activity(1, current_date) AS activity UNION ALL $)     | numeric ids
            SELECT * FROM TABLE(retention(TABLE(SELECT retention_activity(X'31', current_date) AS activity UNION ALL $), 'day', 1)) | varbinary ids
            SELECT retention_without(retention_activity(uuid(), current_date), ($))          | Cannot combine values of uuid ids with values of text ids
            SELECT * FROM TABLE(retention(source => TABLE($), granularity => 'day', max_offset => 1, alignment => 'elapsed_time')) \
            | Build them all with retention_activity(user_id, event_time, 'second')
            """)
    void testInvalidValues(String sql, String message)
    {
        assertThat(query(sql.replace("$", TEXT_ID_ACTIVITY))).failure()
                .hasErrorCode(RETENTION_INVALID_ACTIVITY)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock =
            """
            retention | , 1 | retention_by_shard with PARTITION BY shard inside merge_shards
            growth    | ""  | growth_by_shard with PARTITION BY shard inside merge_shards
            members   | , 1 | members_by_shard with PARTITION BY shard
            """)
    void testPartitioning(String function, String maxOffset, String advice)
    {
        String call = "%s(TABLE(SELECT %s, 'x' AS dt) PARTITION BY dt, 'day'%s)".formatted(function, EVENT, maxOffset);
        assertInvalidArgument("EXPLAIN (TYPE VALIDATE) SELECT * FROM TABLE(%s)".formatted(call), "does not take PARTITION BY", "segment_by", advice);
    }

    /**
     * Each conversion that an error message suggests must parse the value as its label says.
     */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock =
            """
            '3/1/2024'             | if the month comes first
            '1/3/2024'             | if the day comes first
            '01.03.2024 21:30:05'  | if the day comes first
            '3-1-2024 9:30 PM'     | if the month comes first
            '1709254800'           | for epoch seconds
            '1709254800123.5'      | for epoch milliseconds
            '2024030109'           | for a date and a time
            '45352.5'              | for a spreadsheet
            '20240301.0'           | for yyyymmdd
            20240301               | for yyyymmdd
            20240301e0             | for yyyymmdd
            1709254800             | for epoch seconds
            1709254800000000       | for epoch microseconds
            1709254800000000000    | for epoch nanoseconds
            45352                  | for a spreadsheet
            """)
    void testSuggestedTimeConversion(String value, String label)
    {
        String sql = "SELECT cohort FROM TABLE(retention(TABLE(SELECT 1 AS user_id, %s AS event_time FROM (VALUES %s) t (x)), 'day', 0))";
        String message = catchThrowable(() -> computeActual(sql.formatted("x", value))).getMessage();
        String conversion = message.substring(0, message.indexOf(" " + label)).replaceAll(".*(Write|;| or) ", "");
        assertThat(query(sql.formatted(conversion, value))).matches("VALUES DATE '2024-03-01'");
    }

    @Test
    void testHealthOfExtremeLedgerIsBounded()
    {
        String ledger = "retention_source_ledger(transform(ARRAY[20000, 500000000], day -> ARRAY[retention_partition(day, false), 1, 1]))";
        assertThat(query("SELECT cardinality(retention_health(%s)) - date_diff('day', DATE '2024-10-04', current_date) < 5".formatted(ledger)))
                .matches("VALUES true");
    }

    private void assertInvalidArgument(String sql, String... messageParts)
    {
        assertThat(query(sql)).failure()
                .hasErrorCode(INVALID_FUNCTION_ARGUMENT)
                .hasMessageContainingAll(messageParts);
    }

    private void assertAnalysisFails(String arguments, String... parts)
    {
        assertInvalidArgument("EXPLAIN (TYPE VALIDATE) SELECT * FROM TABLE(retention(%s))".formatted(arguments), parts);
    }
}
