package io.trinoretention.core.store.plan;

import io.trinoretention.core.format.StoredFormat;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.ChecksummedBytes;
import io.trinoretention.core.store.SourceTtl;
import io.trinoretention.core.store.ledger.Ledger;
import io.trinoretention.core.store.ledger.RefreshKind;
import io.trinoretention.core.store.ledger.StoreDefinition;

import java.util.List;
import java.util.Optional;

import static io.trinoretention.core.RetentionException.limitExceeded;
import static io.trinoretention.core.SqlText.formatNumber;

/**
 * What a statement asks of a store, as far as it is known before any row is read.
 *
 * @param commandArgument the declared source as {@code bin/refresh} takes it, for the commands in messages
 * @param releasedDefinition the definition of a store whose ledger records none
 * @param undatedRowsHaveNoTime whether every undated row is skipped, so that counting them is enough
 * @param erasedUsers an activity value with the users to erase
 */
public record RefreshRequest(
        RefreshKind kind,
        String commandArgument,
        StoreDefinition definition,
        Optional<StoreDefinition> releasedDefinition,
        SourceTtl sourceTtl,
        boolean hasTableFlag,
        boolean undatedRowsHaveNoTime,
        List<ReloadRange> reloads,
        boolean isForced,
        boolean isAdopted,
        Optional<UserSetValue> erasedUsers)
{
    private static final StoredFormat FORMAT = new StoredFormat("refresh request", "RREQ", 1);
    // Each partition is compared with each range
    private static final int MAX_RELOAD_RANGES = 1000;

    public RefreshRequest
    {
        reloads = List.copyOf(reloads);
        if (reloads.size() > MAX_RELOAD_RANGES) {
            throw limitExceeded("reload must have at most %s days or ranges, but has %s. Write consecutive days as a range such as 2024-03-02..2024-03-09"
                    .formatted(formatNumber(MAX_RELOAD_RANGES), formatNumber(reloads.size())));
        }
    }

    public static RefreshRequest deserialize(byte[] bytes)
    {
        ByteReader reader = FORMAT.open(bytes).reader();
        return new RefreshRequest(
                reader.readEnum(RefreshKind.class),
                reader.readText(),
                StoreDefinition.read(reader),
                reader.readList(StoreDefinition::read).stream().findFirst(),
                readSourceTtl(reader),
                reader.readBoolean(),
                reader.readBoolean(),
                reader.readList(item -> ReloadRange.parse(item.readText())),
                reader.readBoolean(),
                reader.readBoolean(),
                reader.readList(item -> UserSetValue.parse(item.readBytes())).stream().findFirst());
    }

    public byte[] serialize()
    {
        ByteWriter writer = FORMAT.createWriter().writeEnum(kind).writeText(commandArgument);
        definition.writeTo(writer);
        writer.writeList(releasedDefinition.stream().toList(), value -> value.writeTo(writer));
        writer.writeEnum(sourceTtl.kind()).writeUnsigned(sourceTtl.days());
        writer.writeBoolean(hasTableFlag).writeBoolean(undatedRowsHaveNoTime);
        writer.writeList(reloads, range -> writer.writeText(range.toString()));
        writer.writeBoolean(isForced).writeBoolean(isAdopted);
        writer.writeList(erasedUsers.stream().toList(), value -> writer.writeBytes(value.getBytes()));
        return ChecksummedBytes.appendChecksum(writer);
    }

    /**
     * Returns the newest day whose partitions may have expired rows by tomorrow, or {@link Ledger#NO_EXPIRY}.
     */
    public long getExpiryDay(long today)
    {
        return sourceTtl.kind() == SourceTtl.Kind.DAYS ? Math.max(today - (sourceTtl.days() - 1), Ledger.NO_EXPIRY) : Ledger.NO_EXPIRY;
    }

    boolean isReloaded(long partitionId)
    {
        return reloads.stream().anyMatch(range -> range.contains(partitionId));
    }

    private static SourceTtl readSourceTtl(ByteReader reader)
    {
        SourceTtl.Kind kind = reader.readEnum(SourceTtl.Kind.class);
        boolean hasDays = kind == SourceTtl.Kind.DAYS;
        long days = FORMAT.checkRange(reader, "source_ttl", reader.readUnsigned(), hasDays ? SourceTtl.MIN_DAYS : 0, hasDays ? Integer.MAX_VALUE : 0);
        return new SourceTtl(kind, (int) days);
    }
}
