package io.trinoretention.core.store.event;

import io.trinoretention.core.format.EventListReader;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.UserMerger;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.LittleEndianBytes;

import java.util.List;

import static io.trinoretention.core.RetentionException.invalidValue;

/**
 * Maps the user indexes of a chunk's event lists to keys. The serialized form passes between the functions of one query, and is never stored.
 * <pre>
 * | id kind | high half, low half ... |
 *      1          16 for each user
 * </pre>
 */
public final class ChunkKeys
{
    /**
     * Uses each index as its key, which identifies a user within one chunk.
     */
    public static final ChunkKeys INDEXES = forChunk(0);

    private static final List<IdKind> ID_KINDS = List.of(IdKind.values());
    private static final int KEY_BYTES = 2 * Long.BYTES;
    private static final int MAX_CHUNK_NUMBER = 1 << 16;

    private final IdKind idKind;
    private final byte[] bytes;
    private final int keysOffset;
    private final int userCount;
    // Without real keys, that of index 0
    private final long firstKey;

    /**
     * Returns the keys of a chunk's users, in order.
     *
     * @param userValues the starts, returns and others of the chunk's activity rows
     */
    public static byte[] serialize(List<UserSetValue> userValues)
    {
        IdKind idKind = userValues.isEmpty() ? IdKind.NUMERIC : userValues.get(0).getType().idKind();
        ByteWriter out = new ByteWriter().writeUnsigned(ID_KINDS.indexOf(idKind));
        UserMerger merger = new UserMerger(userValues);
        while (merger.next()) {
            byte[] buffer = out.ensureWritable(KEY_BYTES);
            LittleEndianBytes.setLong(buffer, out.size(), merger.getCursor(0).getKeyHigh());
            LittleEndianBytes.setLong(buffer, out.size() + Long.BYTES, merger.getCursor(0).getKeyLow());
            out.setSize(out.size() + KEY_BYTES);
        }
        return out.toByteArray();
    }

    /**
     * Reads serialized keys without a copy, since a chunk can have thousands of short lists.
     */
    public static ChunkKeys wrap(byte[] bytes, int offset, int length)
    {
        if (length % KEY_BYTES != 1 || Byte.toUnsignedInt(bytes[offset]) >= ID_KINDS.size()) {
            throw invalidValue("The %s bytes are not the keys of a chunk".formatted(length));
        }
        return new ChunkKeys(ID_KINDS.get(bytes[offset]), bytes, offset + 1, length / KEY_BYTES, 0);
    }

    /**
     * Returns keys that identify a user within one version of a store. Like real keys, those of different shards do not overlap.
     *
     * @param chunkId the shard in the high half, and the chunk in the low half
     */
    static ChunkKeys forChunk(long chunkId)
    {
        long shard = chunkId >>> Integer.SIZE;
        long chunk = Integer.toUnsignedLong((int) chunkId);
        if (shard >= MAX_CHUNK_NUMBER || chunk >= MAX_CHUNK_NUMBER) {
            throw invalidValue("A shard and a chunk must be less than %s, but are %s and %s".formatted(MAX_CHUNK_NUMBER, shard, chunk));
        }
        return new ChunkKeys(IdKind.NUMERIC, new byte[0], 0, Integer.MAX_VALUE, (shard * MAX_CHUNK_NUMBER + chunk) << Integer.SIZE);
    }

    private ChunkKeys(IdKind idKind, byte[] bytes, int keysOffset, int userCount, long firstKey)
    {
        this.idKind = idKind;
        this.bytes = bytes;
        this.keysOffset = keysOffset;
        this.userCount = userCount;
        this.firstKey = firstKey;
    }

    IdKind getIdKind()
    {
        return idKind;
    }

    long getKeyHigh(int userIndex)
    {
        return hasKeys() ? LittleEndianBytes.getLong(bytes, keysOffset + userIndex * KEY_BYTES) : firstKey + userIndex;
    }

    long getKeyLow(int userIndex)
    {
        return hasKeys() ? LittleEndianBytes.getLong(bytes, keysOffset + userIndex * KEY_BYTES + Long.BYTES) : 0;
    }

    void checkUserCount(EventListReader list)
    {
        if (hasKeys()) {
            list.checkChunkUserCount(userCount);
        }
    }

    private boolean hasKeys()
    {
        return bytes.length > 0;
    }
}
