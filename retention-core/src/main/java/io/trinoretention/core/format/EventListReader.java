package io.trinoretention.core.format;

import io.trinoretention.core.collection.IntRange;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.time.BucketUnit;

import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.trinoretention.core.RetentionException.invalidValue;
import static io.trinoretention.core.format.EventField.DAY;
import static io.trinoretention.core.format.EventField.FLAGS;
import static io.trinoretention.core.format.EventField.NAME;
import static io.trinoretention.core.format.EventField.PARTITION_TAG;
import static io.trinoretention.core.format.EventField.SECOND_OF_DAY;
import static io.trinoretention.core.format.EventField.SEGMENT;
import static io.trinoretention.core.format.EventField.USER;
import static io.trinoretention.core.format.EventListFormat.DAYS;
import static io.trinoretention.core.format.EventListFormat.DETAILS;

/**
 * Reads the entries of an event list, one field at a time, and validates each field that it reads.
 */
public final class EventListReader
{
    private final Map<EventField, PackedColumn> columns = new EnumMap<>(EventField.class);
    private final int chunkUserCount;
    private final int entryCount;
    private final ByteReader amounts;

    public EventListReader(EventList list)
    {
        this(list.days(), Optional.of(list.details()));
    }

    /**
     * @param details if empty, each entry has only its user, its day and its row count
     */
    public EventListReader(byte[] days, Optional<byte[]> details)
    {
        ByteReader reader = DAYS.open(days).reader();
        chunkUserCount = reader.readBoundedInt(Integer.MAX_VALUE);
        entryCount = (int) DAYS.checkRange(reader, "entry count", reader.readUnsigned(), 1, Integer.MAX_VALUE);
        findColumns(DAYS, days, reader, EventListFormat.DAY_FIELDS);
        amounts = details.map(this::openDetails).orElseGet(() -> new ByteReader(new byte[0]));
    }

    public int getEntryCount()
    {
        return entryCount;
    }

    public void checkChunkUserCount(int userCount)
    {
        if (chunkUserCount != userCount) {
            throw invalidValue("The store is damaged: a list of events refers to %s users, but its chunk has %s. Restore an earlier snapshot or a backup"
                    .formatted(chunkUserCount, userCount));
        }
    }

    /**
     * Appends the entries to {@code target}, with those of {@code fields} that the list has. Returns the first row.
     */
    public int appendTo(EventColumns target, Collection<EventField> fields)
    {
        int firstRow = target.addRows(entryCount);
        for (EventField field : fields) {
            if (columns.containsKey(field)) {
                readField(field, target.getColumn(field), firstRow);
            }
        }
        return firstRow;
    }

    /**
     * Sets the amounts of the rows that {@link #appendTo} has added. It may be called once.
     */
    public void readAmounts(EventColumns target, int firstRow)
    {
        if (!amounts.hasRemaining()) {
            return;
        }
        MutableDecimal128 amount = new MutableDecimal128();
        for (int row = firstRow; row < firstRow + entryCount; row++) {
            amounts.readAmount(amount);
            target.setAmount(row, amount);
        }
    }

    private ByteReader openDetails(byte[] details)
    {
        ByteReader reader = DETAILS.open(details).reader();
        DETAILS.checkRange(reader, "entry count", reader.readUnsigned(), entryCount, entryCount);
        findColumns(DETAILS, details, reader, EventListFormat.DETAIL_FIELDS);
        return reader;
    }

    private void findColumns(StoredFormat format, byte[] bytes, ByteReader reader, List<EventField> fields)
    {
        fields.forEach(field -> columns.put(field, new PackedColumn(format, bytes, reader, entryCount, EventListFormat.getMinBitCount(field))));
    }

    private void readField(EventField field, int[] values, int firstRow)
    {
        columns.get(field).unpack(values, firstRow);
        switch (field) {
            case USER -> accumulateUserDeltas(values, firstRow);
            case ROW_COUNT -> checkValues(DAYS, "row count", values, firstRow, Integer.MAX_VALUE);
            case SECOND_OF_DAY -> checkValues(DETAILS, "second of the day", values, firstRow, BucketUnit.SECONDS_PER_DAY - 1);
            case FLAGS -> checkValues(DETAILS, "sum of flags", values, firstRow, EventEntry.ALL_FLAGS);
            case SEGMENT, NAME, DAY, PARTITION_TAG -> {}
        }
    }

    private void accumulateUserDeltas(int[] values, int firstRow)
    {
        long userIndex = 0;
        for (int row = firstRow; row < firstRow + entryCount; row++) {
            userIndex += Integer.toUnsignedLong(values[row]);
            values[row] = (int) userIndex;
        }
        if (userIndex >= chunkUserCount) {
            throw DAYS.corruptException("the last user index must be less than %s, but is %s".formatted(chunkUserCount, userIndex));
        }
    }

    private void checkValues(StoredFormat format, String name, int[] values, int firstRow, int max)
    {
        IntRange range = IntRange.compute(values, firstRow, firstRow + entryCount);
        if (range.min() < 0 || range.max() > max) {
            throw format.corruptException("each %s must be from 0 to %s, but one is %s".formatted(name, max, range.min() < 0 ? range.min() : range.max()));
        }
    }
}
