package io.trinoretention.core.store.event;

import io.trinoretention.core.format.EventListReader;
import io.trinoretention.core.format.StoredFormat;
import io.trinoretention.core.format.ValueFormat;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.ChecksummedBytes;

import java.util.Optional;

/**
 * An event list on its way from a store to a table function. It stands for an activity or a counts value, and is several times smaller, as it has no keys.
 *
 * @param storeVersion differs between stores and between refreshes, each of which numbers its users anew
 * @param chunkId the shard in the high half, and the chunk in the low half
 */
@SuppressWarnings("ArrayRecordComponent")
public record PackedList(long storeVersion, long chunkId, byte[] days, Optional<byte[]> details)
{
    private static final StoredFormat FORMAT = new StoredFormat("packed list", "RPCK", 1);

    static boolean isPackedList(byte[] bytes)
    {
        return bytes.length > 0 && bytes[0] != ValueFormat.FIRST_BYTE;
    }

    static PackedList deserialize(byte[] bytes)
    {
        ByteReader reader = FORMAT.open(bytes).reader();
        return new PackedList(reader.readSigned(), reader.readUnsigned(), reader.readBytes(), reader.readList(ByteReader::readBytes).stream().findFirst());
    }

    public byte[] serialize()
    {
        ByteWriter writer = FORMAT.createWriter().writeSigned(storeVersion).writeUnsigned(chunkId).writeBytes(days);
        writer.writeList(details.stream().toList(), writer::writeBytes);
        return ChecksummedBytes.appendChecksum(writer);
    }

    EventListReader open()
    {
        return new EventListReader(days, details);
    }
}
