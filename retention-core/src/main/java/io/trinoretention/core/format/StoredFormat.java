package io.trinoretention.core.format;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.ChecksummedBytes;

import static io.trinoretention.core.RetentionException.invalidValue;
import static io.trinoretention.core.SqlText.quoteValue;

/**
 * The envelope of a store's blobs: a magic string, a version, the content, and a CRC-32C.
 *
 * @param name what error messages call such a blob
 * @param version the newest version that this release writes and reads
 */
public record StoredFormat(String name, String magic, int version)
{
    /**
     * The version of a blob, and a reader at the start of its content.
     */
    public record Content(int version, ByteReader reader) {}

    public ByteWriter createWriter()
    {
        return restart(new ByteWriter());
    }

    /**
     * Empties {@code writer}, and begins another blob in its buffer.
     */
    public ByteWriter restart(ByteWriter writer)
    {
        writer.setSize(0);
        return writer.writeText(magic).writeUnsigned(version);
    }

    public Content open(byte[] bytes)
    {
        ByteReader reader = ChecksummedBytes.openVerified(bytes)
                .orElseThrow(() -> corruptException("the checksum at byte offset %s does not match".formatted(Math.max(0, bytes.length - Integer.BYTES))));
        String actualMagic = reader.readText();
        if (!actualMagic.equals(magic)) {
            throw corruptException("the magic string at byte offset 0 must be '%s', but is %s".formatted(magic, quoteValue(actualMagic)));
        }
        int actualVersion = reader.readBoundedInt(Integer.MAX_VALUE);
        if (actualVersion < 1 || actualVersion > version) {
            throw invalidValue("The %s has version %s, but this release reads 1 to %s. Upgrade the retention plugin".formatted(name, actualVersion, version));
        }
        return new Content(actualVersion, reader);
    }

    /**
     * Checks the number that was just read, and returns it.
     */
    public long checkRange(ByteReader reader, String field, long value, long min, long max)
    {
        if (value < min || value > max) {
            throw corruptException("the %s before byte offset %s must be from %s to %s, but is %s".formatted(field, reader.getPosition(), min, max, value));
        }
        return value;
    }

    public RetentionException corruptException(String cause)
    {
        return invalidValue("Corrupt %s: %s. If it is part of a store, restore the store from an earlier snapshot or a backup".formatted(name, cause));
    }
}
