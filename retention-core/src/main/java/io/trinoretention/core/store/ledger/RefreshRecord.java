package io.trinoretention.core.store.ledger;

import io.trinoretention.core.SqlText;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;

import java.time.Instant;

/**
 * One row of the view {@code refreshes}.
 */
public record RefreshRecord(
        Instant refreshedAt,
        String userName,
        RefreshKind kind,
        long partitionsRead,
        long rowsAdded,
        long rowsRemoved,
        long partitionsArchived,
        long usersErased)
{
    static RefreshRecord read(ByteReader reader)
    {
        return new RefreshRecord(
                Ledger.readInstant(reader),
                reader.readText(),
                SqlText.parseEnum(RefreshKind.class, "The kind of a refresh", reader.readText()),
                reader.readUnsigned(),
                reader.readUnsigned(),
                reader.readUnsigned(),
                reader.readUnsigned(),
                reader.readUnsigned());
    }

    void writeTo(ByteWriter writer)
    {
        writer.writeSigned(refreshedAt.toEpochMilli()).writeText(userName).writeText(kind.getSqlName());
        writer.writeUnsigned(partitionsRead).writeUnsigned(rowsAdded).writeUnsigned(rowsRemoved);
        writer.writeUnsigned(partitionsArchived).writeUnsigned(usersErased);
    }
}
