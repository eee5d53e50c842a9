package io.trinoretention.core.io;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.collection.MutableDecimal128;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

import static io.trinoretention.core.io.FormatChecks.corruptData;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Reads the encodings of {@link ByteWriter} from untrusted bytes. Malformed input fails with its byte offset.
 */
public final class ByteReader
{
    private final byte[] bytes;
    private int position;
    private int end;

    public ByteReader(byte[] bytes)
    {
        this.bytes = bytes;
        this.end = bytes.length;
    }

    public boolean hasRemaining()
    {
        return position < end;
    }

    public long readUnsigned()
    {
        long number = 0;
        for (int shift = 0; true; shift += 7) {
            byte varintByte = readVarintByte(shift, Long.SIZE);
            number |= (varintByte & 0x7FL) << shift;
            if (varintByte >= 0) {
                return number;
            }
        }
    }

    /**
     * Reads an unsigned varint that must be from 0 to {@code maxValue}.
     */
    public int readBoundedInt(int maxValue)
    {
        int start = position;
        long number = readUnsigned();
        if (number < 0 || number > maxValue) {
            throw corruptData("integer at byte offset %s must be at most %s, but is %s", start, maxValue, Long.toUnsignedString(number));
        }
        return (int) number;
    }

    public long readSigned()
    {
        long zigzag = readUnsigned();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    public void readAmount(MutableDecimal128 amount)
    {
        long high = 0;
        long low = 0;
        byte varintByte = -1;
        for (int shift = 0; varintByte < 0; shift += 7) {
            varintByte = readVarintByte(shift, 2 * Long.SIZE);
            long bits = varintByte & 0x7FL;
            if (shift < Long.SIZE) {
                low |= bits << shift;
            }
            // the seven bits from bit 63 span both halves
            if (shift >= 63) {
                high |= shift == 63 ? bits >>> 1 : bits << (shift - Long.SIZE);
            }
        }
        long sign = -(low & 1);
        amount.set((high >>> 1) ^ sign, ((low >>> 1) | (high << 63)) ^ sign);
    }

    public boolean readBoolean()
    {
        return readBoundedInt(1) == 1;
    }

    /**
     * Reads eight little-endian bytes.
     */
    public long readLong()
    {
        FormatChecks.checkFormat(end - position >= Long.BYTES, "a number of 8 bytes runs past the end");
        position += Long.BYTES;
        return LittleEndianBytes.getLong(bytes, position - Long.BYTES);
    }

    /**
     * Reads a count, and then that many items.
     *
     * @param itemReader must read at least one byte
     */
    public <T> List<T> readList(Function<ByteReader, T> itemReader)
    {
        List<T> items = new ArrayList<>();
        for (int remaining = readBoundedInt(end - position); remaining > 0; remaining--) {
            items.add(itemReader.apply(this));
        }
        return items;
    }

    public String readText()
    {
        return new String(readBytes(), UTF_8);
    }

    public <E extends Enum<E>> E readEnum(Class<E> type)
    {
        int start = position;
        String name = readText();
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> constant.name().equals(name))
                .findFirst()
                .orElseThrow(() -> corruptData("name at byte offset %s must be a %s, but is %s", start, type.getSimpleName(), SqlText.quoteValue(name)));
    }

    public byte[] readBytes()
    {
        int start = position;
        long length = readUnsigned();
        if (length < 0 || length > end - position) {
            throw corruptData("length at byte offset %s must be at most %s, but is %s", start, end - position, Long.toUnsignedString(length));
        }
        position += (int) length;
        return Arrays.copyOfRange(bytes, position - (int) length, position);
    }

    public void skipBytes(long length)
    {
        if (length > end - position) {
            throw corruptData("%s bytes must follow byte offset %s, but only %s do", length, position, end - position);
        }
        position += (int) length;
    }

    public void setRange(int from, int to)
    {
        position = from;
        end = to;
    }

    public int getPosition()
    {
        return position;
    }

    private byte readVarintByte(int shift, int maxBits)
    {
        if (shift >= maxBits || position >= end) {
            throw unterminatedVarintException(shift, maxBits);
        }
        return bytes[position++];
    }

    private RetentionException unterminatedVarintException(int shift, int maxBits)
    {
        int length = shift / 7;
        int start = position - length;
        if (shift >= maxBits) {
            return corruptData("varint at byte offset %s must have at most %s bits, but continues after %s bytes", start, maxBits, length);
        }
        return corruptData("varint at byte offset %s is truncated after %s bytes", start, length);
    }
}
