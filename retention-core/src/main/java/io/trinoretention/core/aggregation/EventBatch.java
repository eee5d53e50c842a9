package io.trinoretention.core.aggregation;

import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import io.trinoretention.core.io.LittleEndianBytes;

import java.util.Arrays;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * The bit-packed entries of an {@link EventDeduplicator}. Batches are exchanged between workers, and never stored.
 * <pre>
 * batch   | layout | content | id kind | resolution | entries | column ... |
 *   bytes     1         1         1          1           4
 *
 * column  | width |  number ...  | base |
 *   bytes     1      width each     8
 * </pre>
 * Columns use frame-of-reference encoding: each number is an offset from the base. So the day of a partition,
 * the leading bits of a shard's keys, and the leading zeros of numeric ids take no space.
 */
final class EventBatch
{
    // Changes with the layout, so that nodes with different releases reject each other's batches
    static final byte LAYOUT_VERSION = 2;

    private static final int HEADER_BYTES = 8;
    private static final int ENTRY_COUNT_OFFSET = 4;
    private static final int SECONDS_COLUMN = 2;
    private static final int COLUMN_OVERHEAD_BYTES = 1 + Long.BYTES;
    private static final ValueContent[] CONTENTS = ValueContent.values();
    private static final IdKind[] KINDS = IdKind.values();
    private static final Resolution[] RESOLUTIONS = Resolution.values();

    private record Range(long base, int width) {}

    private EventBatch() {}

    static ValueType readType(byte[] batch)
    {
        return new ValueType(CONTENTS[batch[1]], KINDS[batch[2]], RESOLUTIONS[batch[3]]);
    }

    static int readEntryCount(byte[] batch)
    {
        return LittleEndianBytes.getInt(batch, ENTRY_COUNT_OFFSET);
    }

    /**
     * Returns the base of the column of seconds, which is the second of all entries if they have the same.
     */
    static long readBaseSecond(byte[] batch)
    {
        int end = HEADER_BYTES;
        for (int column = 0; column <= SECONDS_COLUMN; column++) {
            end += COLUMN_OVERHEAD_BYTES + batch[end] * readEntryCount(batch);
        }
        return LittleEndianBytes.getLong(batch, end - Long.BYTES);
    }

    /**
     * Packs the entries of a non-empty {@code deduplicator}. With amounts, this overwrites its sums.
     */
    static byte[] pack(EventDeduplicator deduplicator)
    {
        ValueType type = deduplicator.getType();
        int count = deduplicator.size;
        checkArgument(count > 0, "deduplicator is empty");
        if (type.content() == ValueContent.AMOUNTS) {
            flipNegativeSums(deduplicator, 0);
        }
        long[][] columns = getColumns(deduplicator);
        Range[] ranges = new Range[columns.length];
        int size = HEADER_BYTES;
        for (int column = 0; column < columns.length; column++) {
            ranges[column] = computeRange(columns[column], count);
            size += COLUMN_OVERHEAD_BYTES + ranges[column].width() * count;
        }
        byte[] batch = new byte[size];
        batch[0] = LAYOUT_VERSION;
        batch[1] = (byte) Arrays.binarySearch(CONTENTS, type.content());
        batch[2] = (byte) Arrays.binarySearch(KINDS, type.idKind());
        batch[3] = (byte) Arrays.binarySearch(RESOLUTIONS, type.resolution());
        LittleEndianBytes.setInt(batch, ENTRY_COUNT_OFFSET, count);
        int position = HEADER_BYTES;
        for (int column = 0; column < columns.length; column++) {
            position = writeColumn(batch, position, columns[column], count, ranges[column].width(), ranges[column].base());
        }
        return batch;
    }

    /**
     * Appends the entries of {@code batch} to a {@code deduplicator} of the same content, whose resolution must not be finer.
     */
    static void unpack(byte[] batch, EventDeduplicator deduplicator)
    {
        int from = deduplicator.size;
        deduplicator.size += readEntryCount(batch);
        int position = HEADER_BYTES;
        for (long[] column : getColumns(deduplicator)) {
            position = readColumn(batch, position, column, from, deduplicator.size);
        }
        if (deduplicator.getType().content() == ValueContent.AMOUNTS) {
            flipNegativeSums(deduplicator, from);
        }
        else if (RESOLUTIONS[batch[3]] != deduplicator.getType().resolution()) {
            // a slot of seconds lies within one day, so its later buckets add nothing at day resolution
            Arrays.fill(deduplicator.bits, from, deduplicator.size, 0);
        }
    }

    private static long[][] getColumns(EventDeduplicator deduplicator)
    {
        if (deduplicator.getType().content() == ValueContent.ACTIVITY) {
            return new long[][] {deduplicator.keyHighs, deduplicator.keyLows, deduplicator.seconds, deduplicator.bits};
        }
        return new long[][] {
                deduplicator.keyHighs,
                deduplicator.keyLows,
                deduplicator.seconds,
                deduplicator.bits,
                deduplicator.partitionTags,
                deduplicator.sumHighs,
        };
    }

    // Makes the high half zero for every sum that fits a long, whatever its sign. It is its own inverse.
    private static void flipNegativeSums(EventDeduplicator deduplicator, int from)
    {
        for (int entry = from; entry < deduplicator.size; entry++) {
            deduplicator.sumHighs[entry] ^= deduplicator.bits[entry] >> 63;
        }
    }

    // Uses OR reductions, which the JIT compiler vectorizes, instead of a minimum and a maximum
    private static Range computeRange(long[] numbers, int count)
    {
        long first = numbers[0];
        if (EventDeduplicator.isConstant(numbers, count)) {
            return new Range(first, 0);
        }
        long differingBits = 0;
        long distanceBits = 0;
        for (int entry = 0; entry < count; entry++) {
            long distance = numbers[entry] - first;
            differingBits |= numbers[entry] ^ first;
            // the distance without its sign, which takes one bit more
            distanceBits |= distance ^ (distance >> 63);
        }
        int sharedPrefixWidth = getByteWidth(differingBits);
        int centeredWidth = getByteWidth(distanceBits << 1 | 1);
        if (sharedPrefixWidth <= centeredWidth) {
            return new Range(first & ~differingBits, sharedPrefixWidth);
        }
        return new Range(first - (1L << (centeredWidth * Byte.SIZE - 1)), centeredWidth);
    }

    private static int getByteWidth(long number)
    {
        return Long.BYTES - Long.numberOfLeadingZeros(number) / Byte.SIZE;
    }

    private static int writeColumn(byte[] batch, int start, long[] numbers, int count, int width, long base)
    {
        batch[start] = (byte) width;
        if (width > 0) {
            // the next write overwrites the bytes past the width
            for (int entry = 0; entry < count; entry++) {
                LittleEndianBytes.setLong(batch, start + 1 + entry * width, numbers[entry] - base);
            }
        }
        int end = start + COLUMN_OVERHEAD_BYTES + width * count;
        LittleEndianBytes.setLong(batch, end - Long.BYTES, base);
        return end;
    }

    private static int readColumn(byte[] batch, int start, long[] numbers, int from, int to)
    {
        int width = batch[start];
        int end = start + COLUMN_OVERHEAD_BYTES + width * (to - from);
        long base = LittleEndianBytes.getLong(batch, end - Long.BYTES);
        if (width == 0) {
            Arrays.fill(numbers, from, to, base);
            return end;
        }
        // reads a whole word and masks it to the width; the base after the numbers keeps the load in bounds
        long mask = -1L >>> (Long.SIZE - width * Byte.SIZE);
        for (int entry = from, position = start + 1; entry < to; entry++, position += width) {
            numbers[entry] = base + (LittleEndianBytes.getLong(batch, position) & mask);
        }
        return end;
    }
}
