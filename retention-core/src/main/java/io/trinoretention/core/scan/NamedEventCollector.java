package io.trinoretention.core.scan;

import io.trinoretention.core.SqlText;
import io.trinoretention.core.collection.AmountList;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.UserCursor;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.time.BucketUnit;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

import static io.trinoretention.core.RetentionException.limitExceeded;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

/**
 * Collects the inputs of one scan from rows with an event name, in either form. Rows that the selection does not use contribute only their times.
 */
public final class NamedEventCollector
        implements ResumableWork<List<ScanInput>>
{
    private static final int NOT_COUNTED = -1;
    // A hash map entry and a string, and the engine's cached copy of the name
    private static final int NAME_OVERHEAD_BYTES = 256;

    /**
     * How the rows of one name are used. It is valid for the lifetime of its collector, so an engine can cache it.
     */
    public record NameUsage(boolean isStart, boolean isReturn, int countNameId)
    {
        public boolean isCounted()
        {
            return countNameId != NOT_COUNTED;
        }
    }

    private final EventSelection selection;
    private final boolean hasFlags;
    private final boolean namesSelectReturns;
    private final BucketUnit timeUnit;
    private final int maxNameCount;
    private final ScanInputCollector collector;
    private final EventTimeCollector times;
    private final Map<String, Integer> countNameIds = new HashMap<>();
    private long nameBytes;

    /**
     * @param hasFlags whether the source separates starts from returns, by flags or by two activity columns
     * @param timeUnit the unit of the analysis's cutoff policy
     */
    public NamedEventCollector(ScanInputCollector collector, EventSelection selection, boolean hasFlags, BucketUnit timeUnit, ExecutionLimits limits)
    {
        this.collector = requireNonNull(collector, "collector is null");
        this.selection = requireNonNull(selection, "selection is null");
        this.hasFlags = hasFlags;
        this.namesSelectReturns = !hasFlags && !selection.roles().startEvents().equals(selection.roles().returnEvents());
        this.timeUnit = requireNonNull(timeUnit, "timeUnit is null");
        this.maxNameCount = limits.maxSegments();
        this.times = new EventTimeCollector(timeUnit);
    }

    /**
     * Returns how the analysis uses an event name.
     *
     * @param nullableName null for SQL NULL
     */
    public NameUsage resolveName(String nullableName)
    {
        String eventName = requireNonNullElse(nullableName, EventRoles.ANY_EVENT);
        int countNameId = selection.findCountName(eventName)
                .map(name -> countNameIds.computeIfAbsent(name, this::registerCountName))
                .orElse(NOT_COUNTED);
        return new NameUsage(selection.roles().isStart(eventName), selection.roles().isReturn(eventName), countNameId);
    }

    /**
     * Adds one row of the activity form. Each value may be null.
     *
     * @param newestDays the newest days with events of any name and shard, or null if the source does not have them
     */
    public void addRow(NameUsage usage, byte[] starts, byte[] returns, byte[] amounts, byte[] counts, long[] newestDays, IntSupplier segment)
    {
        byte[] selectedStarts = usage.isStart() ? starts : null;
        byte[] selectedReturns = usage.isReturn() ? returns : null;
        collector.addRow(selectedStarts, selectedReturns, amounts, segment);
        if (counts != null && usage.isCounted()) {
            collector.addCounts(UserSetValue.parse(counts), usage.countNameId());
        }

        if (newestDays != null && timeUnit == BucketUnit.DAY) {
            Arrays.stream(newestDays).map(BucketUnit.DAY::getFirstSecond).forEach(times::addSecond);
            return;
        }
        // the statistics of a scan have all times of its returns
        if (starts != null && !Arrays.equals(starts, selectedReturns)) {
            times.addActivity(UserSetValue.parse(starts));
        }
        if (returns != null && selectedReturns == null && !Arrays.equals(starts, returns)) {
            times.addActivity(UserSetValue.parse(returns));
        }
        if (counts != null && (hasFlags || starts == null)) {
            addTimesOfCounts(UserSetValue.parse(counts));
        }
    }

    /**
     * Adds activity whose times are among the newest days of some row.
     *
     * @param segment {@link SegmentDictionary#NONE} unless it is a start
     */
    public void addActivity(UserSetValue activity, boolean isStart, boolean isReturn, int segment)
    {
        EventRole startRole = isReturn ? EventRole.BOTH : EventRole.START;
        collector.addInput(activity, isStart ? startRole : EventRole.RETURN, segment);
    }

    /**
     * Switches to the events form.
     */
    public void initializeEventAggregation(IdKind idKind, Resolution resolution, boolean hasSegments)
    {
        // each counted name has its own groups, as each segment has
        collector.initializeEventAggregation(idKind, resolution, hasFlags || namesSelectReturns, hasSegments || selection.countsEachName());
    }

    /**
     * Returns true if, in the events form, the name alone makes a row a return that must be added besides any start.
     */
    public boolean isSeparateReturn(NameUsage usage)
    {
        return namesSelectReturns && usage.isReturn();
    }

    /**
     * Adds one row of the events form. Its roles and its amount go directly to the underlying collector.
     */
    public void addTimeAndCount(NameUsage usage, UserKey key, long second)
    {
        times.addSecond(second);
        if (usage.isCounted()) {
            collector.addCount(key, second, usage.countNameId());
        }
    }

    @Override
    public boolean advance(WorkBudget budget, List<ScanInput> output)
    {
        if (!collector.advance(budget, output)) {
            return false;
        }
        times.buildInput().ifPresent(output::add);
        return true;
    }

    /**
     * Returns the inputs that were collected so far, for a caller that does not yield.
     */
    public List<ScanInput> buildInputs()
    {
        return Stream.concat(collector.buildInputs().stream(), times.buildInput().stream()).toList();
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return collector.getRetainedSizeInBytes() + times.getRetainedSizeInBytes() + nameBytes;
    }

    private int registerCountName(String eventName)
    {
        if (countNameIds.size() == maxNameCount) {
            throw limitExceeded("event_name has more than %s different values, the most that retention.max-segments allows. Group rare names together"
                    .formatted(SqlText.formatNumber(maxNameCount)));
        }
        nameBytes += NAME_OVERHEAD_BYTES + 2L * eventName.length();
        return collector.registerCountName(eventName);
    }

    // With flags, an event that is neither a start nor a return is only in the counts
    private void addTimesOfCounts(UserSetValue counts)
    {
        counts.getType().content().checkEquals(ValueContent.AMOUNTS, EventRole.COUNTS.getArgumentName());
        AmountList entries = new AmountList();
        UserCursor cursor = counts.createCursor();
        while (cursor.next()) {
            entries.clear();
            cursor.addAmountsTo(entries, BucketUnit.DAY, Long.MAX_VALUE);
            for (int entry = 0; entry < entries.size(); entry++) {
                times.addSecond(entries.getSecond(entry));
            }
        }
    }
}
