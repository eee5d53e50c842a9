package io.trinoretention.core.store.event;

import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.format.EventListReader;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.scan.NamedEventCollector;
import io.trinoretention.core.scan.NamedEventCollector.NameUsage;
import io.trinoretention.core.scan.ScanInput;
import io.trinoretention.core.scan.SegmentDictionary;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntSupplier;

import static io.trinoretention.core.RetentionException.invalidInput;
import static java.util.Objects.requireNonNull;

/**
 * Collects rows in which a {@link PackedList} may stand for a value. It converts all lists of a chunk that have the same roles and segment to one value.
 */
public final class PackedListCollector
        implements ResumableWork<List<ScanInput>>
{
    private static final int LIST_OVERHEAD_BYTES = 400;
    private static final int WORK_UNITS_PER_ENTRY = 4;

    private record Group(long chunkId, boolean isStart, boolean isReturn, int segment) {}

    private final NamedEventCollector target;
    private final Map<Group, List<PackedList>> listsByGroup = new LinkedHashMap<>();
    private long listBytes;
    private OptionalLong storeVersion = OptionalLong.empty();
    private boolean hasValues;

    public PackedListCollector(NamedEventCollector target)
    {
        this.target = requireNonNull(target, "target is null");
    }

    /**
     * Adds a row of the view {@code event_activity}, as {@link NamedEventCollector#addRow} does.
     */
    public void addRow(NameUsage usage, byte[] activity, byte[] counts, long[] newestDays, IntSupplier segment)
    {
        if (activity == null || !PackedList.isPackedList(activity)) {
            hasValues |= activity != null;
            checkOneOrigin(true);
            target.addRow(usage, activity, activity, null, counts, newestDays, segment);
            return;
        }
        PackedList list = readList(activity);
        if (usage.isStart() || usage.isReturn()) {
            Group group = new Group(list.chunkId(), usage.isStart(), usage.isReturn(), usage.isStart() ? segment.getAsInt() : SegmentDictionary.NONE);
            listsByGroup.computeIfAbsent(group, newGroup -> new ArrayList<>()).add(list);
            listBytes += getSizeInBytes(list);
        }
        byte[] countsValue = counts != null && usage.isCounted() ? decodeCounts(readList(counts)) : null;
        target.addRow(usage, null, null, null, countsValue, newestDays, segment);
    }

    @Override
    public boolean advance(WorkBudget budget, List<ScanInput> output)
    {
        Iterator<Map.Entry<Group, List<PackedList>>> groups = listsByGroup.entrySet().iterator();
        while (groups.hasNext()) {
            if (budget.isExhausted()) {
                return false;
            }
            Map.Entry<Group, List<PackedList>> group = groups.next();
            addGroup(group.getKey(), group.getValue(), budget);
            groups.remove();
        }
        return target.advance(budget, output);
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return listBytes + target.getRetainedSizeInBytes();
    }

    private void addGroup(Group group, List<PackedList> lists, WorkBudget budget)
    {
        List<EventListReader> readers = lists.stream().map(PackedList::open).toList();
        EventListDecoder.decodeActivity(readers, ChunkKeys.forChunk(group.chunkId()))
                .ifPresent(value -> target.addActivity(value, group.isStart(), group.isReturn(), group.segment()));
        listBytes -= lists.stream().mapToLong(PackedListCollector::getSizeInBytes).sum();
        budget.consume(WORK_UNITS_PER_ENTRY * readers.stream().mapToLong(EventListReader::getEntryCount).sum());
    }

    private PackedList readList(byte[] bytes)
    {
        PackedList list = PackedList.deserialize(bytes);
        boolean isSameVersion = storeVersion.orElse(list.storeVersion()) == list.storeVersion();
        storeVersion = OptionalLong.of(list.storeVersion());
        checkOneOrigin(isSameVersion);
        return list;
    }

    private void checkOneOrigin(boolean isSameVersion)
    {
        if (!isSameVersion || (hasValues && storeVersion.isPresent())) {
            throw invalidInput("The source combines rows of a store's event_activity with those of another source or refresh, which packed_activity " +
                    "and packed_counts cannot match by user. Leave these two columns out of the SELECT");
        }
    }

    private static byte[] decodeCounts(PackedList list)
    {
        return EventListDecoder.decodeCounts(list.open(), ChunkKeys.forChunk(list.chunkId())).map(UserSetValue::getBytes).orElse(null);
    }

    private static long getSizeInBytes(PackedList list)
    {
        return LIST_OVERHEAD_BYTES + (long) list.days().length + list.details().map(details -> details.length).orElse(0);
    }
}
