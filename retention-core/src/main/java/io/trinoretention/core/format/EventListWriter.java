package io.trinoretention.core.format;

import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.ChecksummedBytes;

import static java.util.Objects.requireNonNull;

/**
 * Writes the event lists of one chunk.
 */
public final class EventListWriter
{
    private final EventColumns entries;
    private final int chunkUserCount;
    private final MutableDecimal128 amount = new MutableDecimal128();
    private final ByteWriter out = new ByteWriter();
    private int[] values = {};

    /**
     * @param entries whose users are their indexes in the chunk
     */
    public EventListWriter(EventColumns entries, int chunkUserCount)
    {
        this.entries = requireNonNull(entries, "entries is null");
        this.chunkUserCount = chunkUserCount;
    }

    /**
     * Returns the list of the rows at the indexes from {@code from} up to {@code to} in {@code rows}, which must be in order of user.
     */
    public EventList write(int[] rows, int from, int to)
    {
        if (values.length < to - from) {
            values = new int[to - from];
        }
        EventListFormat.DAYS.restart(out).writeUnsigned(chunkUserCount).writeUnsigned(to - from);
        EventListFormat.DAY_FIELDS.forEach(field -> writeColumn(field, rows, from, to));
        byte[] days = ChecksummedBytes.appendChecksum(out);

        EventListFormat.DETAILS.restart(out).writeUnsigned(to - from);
        EventListFormat.DETAIL_FIELDS.forEach(field -> writeColumn(field, rows, from, to));
        if (entries.hasAmounts()) {
            writeAmounts(rows, from, to);
        }
        return new EventList(days, ChecksummedBytes.appendChecksum(out));
    }

    private void writeColumn(EventField field, int[] rows, int from, int to)
    {
        entries.copyValues(field, rows, from, to, values);
        if (field == EventField.USER) {
            for (int index = to - from - 1; index > 0; index--) {
                values[index] -= values[index - 1];
            }
        }
        PackedColumn.write(values, to - from, EventListFormat.getMinBitCount(field), out);
    }

    private void writeAmounts(int[] rows, int from, int to)
    {
        int sizeWithoutAmounts = out.size();
        boolean hasAmount = false;
        for (int index = from; index < to; index++) {
            entries.readAmount(rows[index], amount);
            hasAmount |= !amount.isZero();
            out.writeAmount(amount.getHigh(), amount.getLow());
        }
        if (!hasAmount) {
            out.setSize(sizeWithoutAmounts);
        }
    }
}
