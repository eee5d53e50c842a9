package io.trinoretention.core.analysis.predictors;

import io.trinoretention.core.analysis.RowWriter;

import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One row of {@code predictors}.
 */
record PredictorRow(String eventName, int minCount, int segment, ContingencyTable counts)
{
    /**
     * Returns a row for each {@code min_count} that a user reached.
     */
    static Stream<PredictorRow> createRows(String eventName, int segment, PredictorCounters counters, PredictorCounters allUsers)
    {
        return IntStream.range(0, PredictorCounters.MIN_COUNTS.size())
                .filter(level -> counters.countUsers(level) > 0)
                .mapToObj(level -> {
                    long users = counters.countUsers(level);
                    long retained = counters.countRetainedUsers(level);
                    ContingencyTable counts = new ContingencyTable(users, retained, allUsers.countUsers(0) - users, allUsers.countRetainedUsers(0) - retained);
                    return new PredictorRow(eventName, PredictorCounters.MIN_COUNTS.get(level), segment, counts);
                });
    }

    void writeTo(RowWriter rows)
    {
        rows.writeText(eventName)
                .writeLong(minCount)
                .writeSegment(segment)
                .writeLong(counts.usersWith())
                .writeLong(counts.retainedWith())
                .writeLong(counts.usersWithout())
                .writeLong(counts.retainedWithout());
        counts.computeLift().ifPresentOrElse(rows::writeDouble, rows::writeNull);
        counts.computePhiCoefficient().ifPresentOrElse(rows::writeDouble, rows::writeNull);
        rows.writeDouble(counts.computeDifferenceLow())
                .writeDouble(counts.computeDifferenceHigh())
                .endRow();
    }
}
