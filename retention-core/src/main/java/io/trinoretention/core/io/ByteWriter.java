package io.trinoretention.core.io;

import java.util.Arrays;
import java.util.Collection;
import java.util.function.Consumer;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A growable byte array with variable-length encodings, which {@link ByteReader} reads.
 */
public final class ByteWriter
{
    private static final int MAX_VARINT_BYTES = 19;

    private byte[] bytes = new byte[64];
    private int size;

    /**
     * Writes a LEB128 varint: seven bits per byte, least significant first, with the top bit as the continuation flag.
     */
    public ByteWriter writeUnsigned(long number)
    {
        if ((number >>> 7) == 0 && size < bytes.length) {
            bytes[size++] = (byte) number;
            return this;
        }
        return writeUnsigned(0, number);
    }

    /**
     * Writes a zigzag varint: 0, -1, 1, -2 become 0, 1, 2, 3, so that small negative numbers are short too.
     */
    public ByteWriter writeSigned(long number)
    {
        return writeUnsigned((number << 1) ^ (number >> 63));
    }

    /**
     * Writes a 128-bit zigzag varint.
     */
    public ByteWriter writeAmount(long high, long low)
    {
        long sign = high >> 63;
        return writeUnsigned(((high << 1) | (low >>> 63)) ^ sign, (low << 1) ^ sign);
    }

    public ByteWriter writeBoolean(boolean value)
    {
        return writeUnsigned(value ? 1 : 0);
    }

    public <T> void writeList(Collection<T> items, Consumer<T> itemWriter)
    {
        writeUnsigned(items.size());
        items.forEach(itemWriter);
    }

    public ByteWriter writeText(String text)
    {
        return writeBytes(text.getBytes(UTF_8));
    }

    /**
     * Writes a constant's Java name. That can change with a release, so the result must never be stored.
     */
    public ByteWriter writeEnum(Enum<?> constant)
    {
        return writeText(constant.name());
    }

    public ByteWriter writeBytes(byte[] content)
    {
        writeUnsigned(content.length);
        appendBytes(content, 0, content.length);
        return this;
    }

    public int size()
    {
        return size;
    }

    public byte[] toByteArray()
    {
        return Arrays.copyOf(bytes, size);
    }

    public void appendBytes(byte[] source, int from, int length)
    {
        System.arraycopy(source, from, ensureWritable(length), size, length);
        size += length;
    }

    /**
     * Ensures capacity for {@code length} more bytes, and returns the backing array for direct writes.
     */
    public byte[] ensureWritable(int length)
    {
        if (bytes.length - size < length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + length, size + size / 2));
        }
        return bytes;
    }

    public void setSize(int newSize)
    {
        size = newSize;
    }

    public int getCapacity()
    {
        return bytes.length;
    }

    private ByteWriter writeUnsigned(long high, long low)
    {
        ensureWritable(MAX_VARINT_BYTES);
        while (high != 0 || (low >>> 7) != 0) {
            bytes[size++] = (byte) (low | 0x80);
            low = (low >>> 7) | (high << 57);
            high >>>= 7;
        }
        bytes[size++] = (byte) low;
        return this;
    }
}
