package io.trinoretention.core.analysis.predictors;

import com.google.common.collect.Iterators;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.ObservationBounds;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static io.trinoretention.core.RetentionException.limitExceeded;
import static java.util.Objects.requireNonNull;

/**
 * The counters of {@code predictors}, by group of users and event name. A group is a segment. One shard cannot tell whether a recent outcome day
 * is over, so it also keeps such users apart by that day, and the merge drops the groups whose day is not over.
 */
final class PredictorTable
{
    private static final long OUTCOME_OVER = Long.MIN_VALUE;
    private static final int GROUP_BYTES = 256;

    private record GroupKey(int segment, long lastOutcomeDay) {}

    final class Group
    {
        private final PredictorCounters allUsers = new PredictorCounters();
        private final Map<String, PredictorCounters> countersByName = new HashMap<>();

        PredictorCounters getAllUsers()
        {
            return allUsers;
        }

        PredictorCounters getOrCreateCounters(String eventName)
        {
            PredictorCounters counters = countersByName.get(eventName);
            if (counters == null) {
                counters = new PredictorCounters();
                countersByName.put(eventName, counters);
                counterCount++;
                checkRowCount(isPartial ? 0 : counterCount);
            }
            return counters;
        }
    }

    private final long firstOpenDay;
    private final boolean isPartial;
    private final ExecutionLimits limits;
    private final Map<GroupKey, Group> groups = new HashMap<>();
    // The names that were read from partial results, so that the groups share them
    private final Map<String, String> mergedNames = new HashMap<>();
    private long counterCount;
    private long mergedNameBytes;

    PredictorTable(ObservationBounds bounds, boolean isPartial, ExecutionLimits limits)
    {
        this.firstOpenDay = BucketUnit.DAY.toBucket(bounds.firstOpenSecond());
        this.isPartial = isPartial;
        this.limits = requireNonNull(limits, "limits is null");
    }

    /**
     * Returns false if users with this last outcome day are certainly not counted.
     */
    boolean mayCount(long lastOutcomeDay)
    {
        return isPartial || lastOutcomeDay < firstOpenDay;
    }

    Group getOrCreateGroup(int segment, long lastOutcomeDay)
    {
        GroupKey key = new GroupKey(segment, lastOutcomeDay < firstOpenDay ? OUTCOME_OVER : lastOutcomeDay);
        Group group = groups.get(key);
        if (group == null) {
            group = new Group();
            groups.put(key, group);
        }
        return group;
    }

    Iterator<PartialResult> getPartialResults()
    {
        return Iterators.concat(Iterators.transform(groups.entrySet().iterator(), entry -> serializeGroup(entry.getKey(), entry.getValue())));
    }

    void mergePartialResult(int segment, ByteReader content)
    {
        long lastOutcomeDay = content.readSigned();
        if (!mayCount(lastOutcomeDay)) {
            return;
        }
        Group group = getOrCreateGroup(segment, lastOutcomeDay);
        group.allUsers.merge(content);
        while (content.hasRemaining()) {
            String eventName = mergedNames.computeIfAbsent(content.readText(), name -> {
                mergedNameBytes += GROUP_BYTES + 2L * name.length();
                return name;
            });
            group.getOrCreateCounters(eventName).merge(content);
        }
    }

    /**
     * Returns the rows of the result, each computed when it is reached.
     */
    Iterator<PredictorRow> getRows()
    {
        checkRowCount(streamRows().count());
        return streamRows().iterator();
    }

    long getRetainedSizeInBytes()
    {
        return (counterCount + groups.size()) * PredictorCounters.RETAINED_BYTES + (long) groups.size() * GROUP_BYTES + mergedNameBytes;
    }

    private Stream<PredictorRow> streamRows()
    {
        return groups.entrySet().stream().flatMap(group -> group.getValue().countersByName.entrySet().stream()
                .flatMap(name -> PredictorRow.createRows(name.getKey(), group.getKey().segment(), name.getValue(), group.getValue().allUsers)));
    }

    private void checkRowCount(long rowCount)
    {
        if (rowCount > limits.maxCells()) {
            throw limitExceeded("The result would have at least %s rows, and retention.max-cells allows %s. Use fewer values in segment_by or event_name"
                    .formatted(SqlText.formatNumber(rowCount), SqlText.formatNumber(limits.maxCells())));
        }
    }

    private static Iterator<PartialResult> serializeGroup(GroupKey key, Group group)
    {
        Iterator<Map.Entry<String, PredictorCounters>> names = group.countersByName.entrySet().iterator();
        List<PartialResult> results = new ArrayList<>();
        do {
            ByteWriter out = new ByteWriter().writeSigned(key.lastOutcomeDay());
            // only the first part has the totals, since the merge adds all parts
            PredictorCounters totals = results.isEmpty() ? group.allUsers : new PredictorCounters();
            totals.serialize(out);
            while (names.hasNext() && out.size() < PartialResult.TARGET_BYTES) {
                Map.Entry<String, PredictorCounters> name = names.next();
                name.getValue().serialize(out.writeText(name.getKey()));
            }
            results.add(new PartialResult(PartialResult.Kind.COUNTERS, key.segment(), out));
        }
        while (names.hasNext());
        return results.iterator();
    }
}
