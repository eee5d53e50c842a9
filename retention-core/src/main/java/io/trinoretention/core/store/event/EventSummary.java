package io.trinoretention.core.store.event;

import io.trinoretention.core.format.StoredFormat;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.ChecksummedBytes;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The statistics of each event name in a store. Those of disjoint sets of users add up. {@code docs/format.md} has the layout.
 */
public final class EventSummary
{
    private static final StoredFormat FORMAT = new StoredFormat("event summary", "RESM", 1);

    /**
     * The totals of one event name.
     *
     * @param isLive whether a live partition has the name
     */
    public record NameStatistics(String eventName, long eventCount, long userCount, long firstDay, long lastDay, boolean isLive)
    {
        NameStatistics merge(NameStatistics other)
        {
            return new NameStatistics(
                    eventName,
                    eventCount + other.eventCount,
                    userCount + other.userCount,
                    Math.min(firstDay, other.firstDay),
                    Math.max(lastDay, other.lastDay),
                    isLive || other.isLive);
        }
    }

    private final SortedMap<String, NameStatistics> statisticsByName = new TreeMap<>();
    private int liveNameCount;

    public static EventSummary deserialize(byte[] bytes)
    {
        EventSummary summary = new EventSummary();
        summary.mergeFrom(bytes);
        return summary;
    }

    /**
     * Adds the totals of one name.
     *
     * @throws RetentionException if live partitions then have too many names
     */
    public void add(NameStatistics statistics)
    {
        NameStatistics previous = statisticsByName.get(statistics.eventName());
        statisticsByName.merge(statistics.eventName(), statistics, NameStatistics::merge);
        if (statistics.isLive() && (previous == null || !previous.isLive())) {
            liveNameCount++;
            EventNameDictionary.checkNameCount(liveNameCount);
        }
    }

    public void mergeFrom(byte[] bytes)
    {
        FORMAT.open(bytes).reader().readList(EventSummary::readStatistics).forEach(this::add);
    }

    /**
     * Returns the statistics in order of name.
     */
    public List<NameStatistics> getStatistics()
    {
        return List.copyOf(statisticsByName.values());
    }

    public byte[] serialize()
    {
        ByteWriter writer = FORMAT.createWriter();
        writer.writeList(statisticsByName.values(), statistics -> writer
                .writeText(statistics.eventName())
                .writeUnsigned(statistics.eventCount())
                .writeUnsigned(statistics.userCount())
                .writeSigned(statistics.firstDay())
                .writeSigned(statistics.lastDay())
                .writeBoolean(statistics.isLive()));
        return ChecksummedBytes.appendChecksum(writer);
    }

    private static NameStatistics readStatistics(ByteReader reader)
    {
        return new NameStatistics(reader.readText(), reader.readUnsigned(), reader.readUnsigned(), readDay(reader), readDay(reader), reader.readBoolean());
    }

    private static long readDay(ByteReader reader)
    {
        return FORMAT.checkRange(reader, "day", reader.readSigned(), Integer.MIN_VALUE, Integer.MAX_VALUE);
    }
}
