package io.trinoretention.core.store.refresh;

import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueWriter;
import io.trinoretention.core.store.event.UserValueEncoder;

import static java.util.Objects.requireNonNull;

/**
 * Derives the activity row of one chunk and segment from its entries, which must come user by user.
 */
final class ActivityWriter
{
    private final UserValueEncoder encoder;
    private final boolean hasRoles;
    private final boolean hasAmounts;
    private final ValueWriter starts;
    private final ValueWriter returns;
    private final ValueWriter others;
    private final ValueWriter amounts;

    ActivityWriter(UserValueEncoder encoder, RefreshSettings settings, boolean hasAmounts)
    {
        this.encoder = requireNonNull(encoder, "encoder is null");
        this.hasRoles = settings.hasRoles();
        this.hasAmounts = hasAmounts;
        this.starts = UserValueEncoder.createWriter(ValueContent.ACTIVITY, settings.idKind());
        this.returns = UserValueEncoder.createWriter(ValueContent.ACTIVITY, settings.idKind());
        this.others = UserValueEncoder.createWriter(ValueContent.ACTIVITY, settings.idKind());
        this.amounts = UserValueEncoder.createWriter(ValueContent.AMOUNTS, settings.idKind());
    }

    /**
     * Writes a user, whose entries in this segment are the rows from {@code fromRow} up to {@code toRow}.
     */
    void writeUser(long keyHigh, long keyLow, int fromRow, int toRow)
    {
        boolean hasStart = encoder.writeActivity(keyHigh, keyLow, fromRow, toRow, EventEntry.START, starts);
        boolean hasReturn = hasRoles && encoder.writeActivity(keyHigh, keyLow, fromRow, toRow, EventEntry.RETURN, returns);
        if (!hasStart && !hasReturn) {
            encoder.writeActivity(keyHigh, keyLow, fromRow, toRow, 0, others);
        }
        if (hasAmounts) {
            encoder.writeAmounts(keyHigh, keyLow, fromRow, toRow, amounts);
        }
    }

    ChunkRow.Activity finish(long chunk, int segment)
    {
        return new ChunkRow.Activity(chunk, segment, starts.finish(), returns.finish(), amounts.finish(), others.finish());
    }
}
