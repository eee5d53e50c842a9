package io.trinoretention.core.format;

import io.trinoretention.core.collection.IntRange;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.LittleEndianBytes;

import java.util.Arrays;

import static java.lang.Math.toIntExact;

/**
 * Integers that are stored as their distances from the smallest, each in the same number of bits.
 */
final class PackedColumn
{
    private final byte[] bytes;
    private final int offset;
    private final int valueCount;
    private final int min;
    private final int bitCount;

    /**
     * Writes the first {@code valueCount} of {@code values}, in at least {@code minBitCount} bits each.
     */
    static void write(int[] values, int valueCount, int minBitCount, ByteWriter out)
    {
        IntRange range = IntRange.compute(values, 0, valueCount);
        int bitCount = Math.max(range.getBitCount(), minBitCount);
        out.writeSigned(range.min()).writeUnsigned(bitCount);
        if (bitCount == 0) {
            return;
        }
        int byteCount = toIntExact(computeByteCount(valueCount, bitCount));
        byte[] target = out.ensureWritable(byteCount + Long.BYTES);
        int position = out.size();
        long pendingBits = 0;
        int pendingBitCount = 0;
        for (int index = 0; index < valueCount; index++) {
            pendingBits |= Integer.toUnsignedLong(values[index] - range.min()) << pendingBitCount;
            pendingBitCount += bitCount;
            // the next value overwrites the bytes that are not complete
            LittleEndianBytes.setLong(target, position, pendingBits);
            position += pendingBitCount >>> 3;
            pendingBits >>>= pendingBitCount & ~7;
            pendingBitCount &= 7;
        }
        out.setSize(out.size() + byteCount);
    }

    /**
     * Moves {@code reader}, which reads {@code bytes}, past a column.
     */
    PackedColumn(StoredFormat format, byte[] bytes, ByteReader reader, int valueCount, int minBitCount)
    {
        this.bytes = bytes;
        this.valueCount = valueCount;
        this.min = (int) format.checkRange(reader, "smallest value", reader.readSigned(), Integer.MIN_VALUE, Integer.MAX_VALUE);
        this.bitCount = (int) format.checkRange(reader, "bit count", reader.readUnsigned(), minBitCount, Integer.SIZE);
        this.offset = reader.getPosition();
        reader.skipBytes(computeByteCount(valueCount, bitCount));
    }

    void unpack(int[] target, int targetOffset)
    {
        if (bitCount == 0) {
            Arrays.fill(target, targetOffset, targetOffset + valueCount, min);
            return;
        }
        long mask = (1L << bitCount) - 1;
        // each load begins three bytes early, where the header is, so that the checksum keeps the last one in bounds
        int loadOffset = offset - 3;
        long bitOffset = 0;
        for (int index = 0; index < valueCount; index++) {
            long bits = LittleEndianBytes.getLong(bytes, loadOffset + (int) (bitOffset >>> 3));
            target[targetOffset + index] = min + (int) (bits >>> (3 * Byte.SIZE + (bitOffset & 7)) & mask);
            bitOffset += bitCount;
        }
    }

    private static long computeByteCount(int valueCount, int bitCount)
    {
        return ((long) valueCount * bitCount + Byte.SIZE - 1) / Byte.SIZE;
    }
}
