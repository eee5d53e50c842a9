package io.trinoretention.core.format;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.collection.TimeBucketSet;
import io.trinoretention.core.io.ChecksummedBytes;
import io.trinoretention.core.io.LittleEndianBytes;
import io.trinoretention.core.time.BucketUnit;

import java.util.HexFormat;
import java.util.List;

import static io.trinoretention.core.RetentionException.invalidValue;

/**
 * The layout of a stored value, version 1. {@code docs/format.md} is the full definition.
 * Numbers are little-endian.
 * <pre>
 * value   | "RACT" or "RAMT" | version | id kind | resolution | 0 | users | user ... | CRC-32C |
 *   bytes          4              1         1          1        1     4                   4
 *
 * user    |   key   | head | long length, if the head's is 0x3FFF |  body  |
 *   bytes   8 or 16    8                      4                     length
 *
 * head    | first day | second of that day | is bitmap | length |
 *   bits     63..32           31..15            14       13..0
 * </pre>
 * Users are sorted by key. An activity's body has the buckets after the first: a bitmap in which bit N stands for
 * the first bucket plus N + 1, or else the deltas between them. An amounts body has a delta, a partition tag and a sum for each entry.
 */
public final class ValueFormat
{
    /**
     * The first byte of every value, whatever its content.
     */
    public static final byte FIRST_BYTE = 'R';

    static final int HEADER_BYTES = 12;
    static final int CHECKSUM_BYTES = 4;
    static final int HEAD_BYTES = 8;
    static final int LONG_LENGTH = 0x3FFF;
    static final int MAX_BITMAP_BYTES = TimeBucketSet.MAX_BITMAP_BYTES;
    static final int MAX_DELTA_BYTES = 7;
    static final int USER_COUNT_OFFSET = 8;

    private static final int VERSION = 1;
    private static final int VERSION_OFFSET = 4;
    private static final int KIND_OFFSET = 5;
    private static final int RESOLUTION_OFFSET = 6;
    private static final int RESERVED_OFFSET = 7;
    private static final int BITMAP_FLAG = 1 << 14;
    private static final int SECOND_SHIFT = 15;

    // The stored code is the list index plus 1
    private static final List<IdKind> KINDS = List.of(IdKind.NUMERIC, IdKind.TEXT, IdKind.VARBINARY, IdKind.UUID);
    private static final List<Resolution> RESOLUTIONS = List.of(Resolution.DAY, Resolution.SECOND);

    private ValueFormat() {}

    static long encodeHead(long firstSecond, boolean bitmap, int length)
    {
        long day = BucketUnit.DAY.toBucket(firstSecond);
        long secondOfDay = firstSecond - BucketUnit.DAY.getFirstSecond(day);
        return day << 32 | secondOfDay << SECOND_SHIFT | (bitmap ? BITMAP_FLAG : 0) | Math.min(length, LONG_LENGTH);
    }

    static long getFirstDay(long head)
    {
        return head >> 32;
    }

    static int getSecondOfDay(long head)
    {
        return (int) head >>> SECOND_SHIFT;
    }

    static boolean isBitmap(long head)
    {
        return (head & BITMAP_FLAG) != 0;
    }

    /**
     * Returns true if the body is empty or a bitmap that, with the first bucket, fits in two words.
     */
    static boolean isShortBitmapOrEmpty(long head)
    {
        // a single comparison, since a branch on an empty body would be unpredictable. The limit is 15 bytes with the flag, and 0 without.
        return getShortLength(head) <= ((int) head & BITMAP_FLAG) / BITMAP_FLAG * 15;
    }

    static int getShortLength(long head)
    {
        return (int) head & LONG_LENGTH;
    }

    static int getUserCount(byte[] value)
    {
        return LittleEndianBytes.getInt(value, USER_COUNT_OFFSET);
    }

    /**
     * Writes the header and the checksum of a {@code value} whose users are already written.
     */
    static void writeHeaderAndChecksum(byte[] value, ValueType type, int userCount)
    {
        LittleEndianBytes.setInt(value, 0, getMagic(type.content()));
        value[VERSION_OFFSET] = VERSION;
        value[KIND_OFFSET] = (byte) (KINDS.indexOf(type.idKind()) + 1);
        value[RESOLUTION_OFFSET] = (byte) (RESOLUTIONS.indexOf(type.resolution()) + 1);
        value[RESERVED_OFFSET] = 0;
        LittleEndianBytes.setInt(value, USER_COUNT_OFFSET, userCount);
        int checksumOffset = value.length - CHECKSUM_BYTES;
        LittleEndianBytes.setInt(value, checksumOffset, ChecksummedBytes.computeChecksum(value, checksumOffset));
    }

    /**
     * Checks the header and the checksum, but not the users between them.
     */
    static ValueType readHeader(byte[] value)
    {
        ValueContent content = readContent(value);
        int minLength = HEADER_BYTES + CHECKSUM_BYTES;
        if (value.length < minLength) {
            throw corruptValue(content, "length must be at least %s bytes, but is %s", minLength, value.length);
        }
        int version = Byte.toUnsignedInt(value[VERSION_OFFSET]);
        if (version > VERSION) {
            throw invalidValue("The value has format version %s, which is newer than this release reads (%s). Upgrade the retention plugin"
                    .formatted(version, VERSION));
        }
        verifyChecksum(value, content);
        verifyByte(value, content, "format version", VERSION_OFFSET, VERSION);
        verifyByte(value, content, "reserved byte", RESERVED_OFFSET, 0);
        IdKind idKind = decodeEnum(value, content, "id kind", KIND_OFFSET, KINDS);
        Resolution resolution = decodeEnum(value, content, "resolution", RESOLUTION_OFFSET, RESOLUTIONS);
        return new ValueType(content, idKind, resolution);
    }

    // Error Prone's annotations are not on this module's class path
    @SuppressWarnings("AnnotateFormatMethod")
    static RetentionException corruptValue(ValueContent content, String format, Object... arguments)
    {
        return invalidValue("Corrupt %s value: %s. Rebuild the value from the events".formatted(content.getSqlName(), format.formatted(arguments)));
    }

    private static void verifyChecksum(byte[] value, ValueContent content)
    {
        int offset = value.length - CHECKSUM_BYTES;
        int expected = ChecksummedBytes.computeChecksum(value, offset);
        int actual = LittleEndianBytes.getInt(value, offset);
        if (actual != expected) {
            throw corruptValue(content, "checksum at byte offset %s must be 0x%08X, but is 0x%08X", offset, expected, actual);
        }
    }

    private static void verifyByte(byte[] value, ValueContent content, String fieldName, int offset, int expected)
    {
        int actual = Byte.toUnsignedInt(value[offset]);
        if (actual != expected) {
            throw corruptValue(content, "%s at byte offset %s must be %s, but is %s", fieldName, offset, expected, actual);
        }
    }

    private static ValueContent readContent(byte[] value)
    {
        for (ValueContent content : ValueContent.values()) {
            if (value.length >= Integer.BYTES && LittleEndianBytes.getInt(value, 0) == getMagic(content)) {
                return content;
            }
        }
        String prefix = HexFormat.of().withUpperCase().formatHex(value, 0, Math.min(value.length, Integer.BYTES));
        throw invalidValue(("Not an activity value or an amounts value: the magic number at byte offset 0 must be RACT or RAMT, but is X'%s'. " +
                "Pass the result of retention_activity, retention_amounts or retention_merge").formatted(prefix));
    }

    private static int getMagic(ValueContent content)
    {
        return switch (content) {
            case ACTIVITY -> FIRST_BYTE | 'A' << 8 | 'C' << 16 | 'T' << 24;
            case AMOUNTS -> FIRST_BYTE | 'A' << 8 | 'M' << 16 | 'T' << 24;
        };
    }

    private static <T> T decodeEnum(byte[] value, ValueContent content, String fieldName, int offset, List<T> constants)
    {
        int code = Byte.toUnsignedInt(value[offset]);
        if (code < 1 || code > constants.size()) {
            throw corruptValue(content, "%s at byte offset %s must be from 1 to %s, but is %s", fieldName, offset, constants.size(), code);
        }
        return constants.get(code - 1);
    }
}
