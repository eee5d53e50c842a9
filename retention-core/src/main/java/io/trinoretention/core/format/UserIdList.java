package io.trinoretention.core.format;

import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.ChecksummedBytes;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;

/**
 * The raw ids of one chunk's users, version 1. An id is UTF-8 text, its own bytes, or a big-endian number or UUID.
 */
public final class UserIdList
{
    private static final StoredFormat FORMAT = new StoredFormat("id list", "RIDS", 1);

    private UserIdList() {}

    public static byte[] serialize(List<byte[]> ids)
    {
        ByteWriter writer = FORMAT.createWriter();
        ids.forEach(writer::writeBytes);
        return ChecksummedBytes.appendChecksum(writer);
    }

    public static void forEachId(byte[] list, Consumer<byte[]> consumer)
    {
        ByteReader reader = FORMAT.open(list).reader();
        while (reader.hasRemaining()) {
            consumer.accept(reader.readBytes());
        }
    }

    /**
     * Sets {@code key} to that of an id in this encoding.
     */
    public static void computeKey(IdKind idKind, byte[] id, UserKey key)
    {
        if (idKind == IdKind.TEXT || idKind == IdKind.VARBINARY) {
            key.setBytes(id, 0, id.length);
            return;
        }
        int expectedLength = idKind == IdKind.NUMERIC ? Long.BYTES : 2 * Long.BYTES;
        if (id.length != expectedLength) {
            throw FORMAT.corruptException("a %s id must have %s bytes, but has %s".formatted(idKind.getSqlName(), expectedLength, id.length));
        }
        ByteBuffer buffer = ByteBuffer.wrap(id);
        if (idKind == IdKind.NUMERIC) {
            key.setNumber(buffer.getLong());
        }
        else {
            key.setUuid(buffer.getLong(), buffer.getLong());
        }
    }
}
