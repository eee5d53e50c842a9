package io.trinoretention.core.format;

import io.trinoretention.core.collection.MutableDecimal128;

/**
 * The source rows of one user, segment and event name that share a day, a partition and flags. Mutable, so that one instance serves every entry.
 */
public final class EventEntry
{
    public static final int START = 1;
    public static final int RETURN = 2;
    /**
     * The rows were read under a declaration with {@code event_name}, so a NULL name is the source's own.
     */
    public static final int NAMED = 4;
    /**
     * The entry comes from activity of an earlier release, which recorded neither its partition nor its row count.
     */
    public static final int MIGRATED = 8;
    public static final int ALL_FLAGS = START | RETURN | NAMED | MIGRATED;

    private final MutableDecimal128 amount = new MutableDecimal128();

    private int day;
    private int secondOfDay;
    private int partitionId;
    private int flags;
    private int rowCount;

    /**
     * The inverse of {@link #getPartitionTag}.
     */
    public static int toPartitionId(int day, int partitionTag)
    {
        return 2 * day + partitionTag;
    }

    /**
     * Sets every field but the amount.
     *
     * @param secondOfDay the time of the earliest row
     */
    public void set(int day, int secondOfDay, int partitionId, int flags, int rowCount)
    {
        this.day = day;
        this.secondOfDay = secondOfDay;
        this.partitionId = partitionId;
        this.flags = flags;
        this.rowCount = rowCount;
    }

    public int getDay()
    {
        return day;
    }

    public int getSecondOfDay()
    {
        return secondOfDay;
    }

    public int getPartitionId()
    {
        return partitionId;
    }

    /**
     * Returns the distance of the partition from that of the entry's day, which is 0 unless the rows arrived late.
     */
    public int getPartitionTag()
    {
        return partitionId - 2 * day;
    }

    public int getFlags()
    {
        return flags;
    }

    public int getRowCount()
    {
        return rowCount;
    }

    public MutableDecimal128 getAmount()
    {
        return amount;
    }
}
