package io.trinoretention.core.io;

import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * Appends and verifies a trailing CRC-32C.
 */
public final class ChecksummedBytes
{
    private ChecksummedBytes() {}

    public static byte[] appendChecksum(ByteWriter content)
    {
        byte[] bytes = Arrays.copyOf(content.ensureWritable(0), content.size() + Integer.BYTES);
        LittleEndianBytes.setInt(bytes, content.size(), computeChecksum(bytes, content.size()));
        return bytes;
    }

    /**
     * Returns a reader of the bytes before the checksum, or empty if there are none or the checksum does not match.
     */
    public static Optional<ByteReader> openVerified(byte[] bytes)
    {
        int length = bytes.length - Integer.BYTES;
        if (length <= 0 || LittleEndianBytes.getInt(bytes, length) != computeChecksum(bytes, length)) {
            return Optional.empty();
        }
        ByteReader reader = new ByteReader(bytes);
        reader.setRange(0, length);
        return Optional.of(reader);
    }

    public static int computeChecksum(byte[] bytes, int length)
    {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 0, length);
        return (int) checksum.getValue();
    }
}
