package io.trinoretention.core.scan;

import com.google.common.primitives.UnsignedLongs;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.time.CutoffPolicy;
import io.trinoretention.core.time.MaxEventTimes;
import io.trinoretention.core.time.ObservationBounds;

import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoretention.core.RetentionException.invalidInput;
import static java.util.Comparator.comparing;

/**
 * The key range and the latest event times of some inputs. They determine the last day of several shards, and prove that the shards are disjoint.
 *
 * @param minKeyHigh the high half of the smallest key, unsigned
 * @param maxKeyHigh the high half of the largest key, unsigned. It is below {@code minKeyHigh} if the inputs have no users.
 */
public record InputStatistics(IdKind idKind, long minKeyHigh, long maxKeyHigh, MaxEventTimes maxEventTimes)
{
    /**
     * Returns empty if {@code inputs} is empty.
     */
    public static Optional<InputStatistics> compute(List<ScanInput> inputs, CutoffPolicy cutoffPolicy, ZonedDateTime now)
    {
        long presentSecond = cutoffPolicy.getPresentSecond(now);
        OptionalLong endOfWholeDays = cutoffPolicy.getEndOfWholeDays(now);
        return inputs.stream()
                .map(input -> compute(input, presentSecond, endOfWholeDays))
                .reduce(InputStatistics::merge);
    }

    /**
     * Merges the statistics of all shards.
     *
     * @throws RetentionException if the key ranges of two shards overlap
     */
    public static InputStatistics mergeDisjointShards(List<InputStatistics> shards)
    {
        checkArgument(!shards.isEmpty(), "shards is empty");
        return shards.stream()
                .sorted(comparing(InputStatistics::minKeyHigh, Long::compareUnsigned))
                .reduce(InputStatistics::mergeWithNextShard)
                .orElseThrow();
    }

    /**
     * Returns empty if there is no start or return event up to the present.
     */
    public Optional<ObservationBounds> computeBounds(CutoffPolicy cutoffPolicy, ZonedDateTime now)
    {
        return hasPastEvent() ? Optional.of(cutoffPolicy.computeBounds(maxEventTimes, now)) : Optional.empty();
    }

    public void checkNotAllInFuture()
    {
        if (maxEventTimes.hasEvents() && !hasPastEvent()) {
            throw invalidInput("Every event of the source is in the future, so the unit or the calendar of event_time must be wrong. " +
                    "Look for epoch milliseconds that were read as seconds, or for years of another calendar, such as the Buddhist 2567 for 2024");
        }
    }

    public void serialize(ByteWriter out)
    {
        out.writeEnum(idKind)
                .writeUnsigned(minKeyHigh)
                .writeUnsigned(maxKeyHigh)
                .writeSigned(maxEventTimes.eventSecond())
                .writeSigned(maxEventTimes.endedReturnSecond())
                .writeUnsigned(maxEventTimes.hasEvents() ? 1 : 0);
    }

    public static InputStatistics deserialize(ByteReader in)
    {
        IdKind idKind = in.readEnum(IdKind.class);
        long minKeyHigh = in.readUnsigned();
        long maxKeyHigh = in.readUnsigned();
        long eventSecond = in.readSigned();
        long endedReturnSecond = in.readSigned();
        boolean hasEvents = in.readBoundedInt(1) == 1;
        return new InputStatistics(idKind, minKeyHigh, maxKeyHigh, new MaxEventTimes(eventSecond, endedReturnSecond, hasEvents));
    }

    private static InputStatistics compute(ScanInput input, long presentSecond, OptionalLong endOfWholeDays)
    {
        UserSetValue value = input.value();
        MaxEventTimes maxEventTimes = MaxEventTimes.EMPTY;
        boolean isTimes = input.role() == EventRole.TIMES;
        if (input.role().getContent() == ValueContent.ACTIVITY) {
            boolean needsEndedReturn = (input.role().isReturn() || isTimes) && endOfWholeDays.isPresent();
            long endedReturnSecond = needsEndedReturn ? value.findMaxSecondUpTo(endOfWholeDays.orElseThrow()) : MaxEventTimes.NONE;
            maxEventTimes = new MaxEventTimes(value.findMaxSecondUpTo(presentSecond), endedReturnSecond, true);
        }
        if (isTimes) {
            return new InputStatistics(value.getType().idKind(), UnsignedLongs.MAX_VALUE, 0, maxEventTimes);
        }
        return new InputStatistics(value.getType().idKind(), value.getMinKeyHigh(), value.getMaxKeyHigh(), maxEventTimes);
    }

    private boolean hasUsers()
    {
        return Long.compareUnsigned(minKeyHigh, maxKeyHigh) <= 0;
    }

    private boolean hasPastEvent()
    {
        return maxEventTimes.eventSecond() != MaxEventTimes.NONE;
    }

    private InputStatistics mergeWithNextShard(InputStatistics next)
    {
        // merged first, since a mismatch of id kinds is the more specific error
        InputStatistics merged = merge(next);
        if (hasUsers() && next.hasUsers() && Long.compareUnsigned(maxKeyHigh, next.minKeyHigh) >= 0) {
            throw invalidInput("The shards overlap, so a user could be counted twice. " +
                    "PARTITION BY retention_shard(user_id), with the same count of shards in every row. " +
                    "For stored values, take the shard from retention_split");
        }
        return merged;
    }

    private InputStatistics merge(InputStatistics other)
    {
        if (hasUsers() && other.hasUsers()) {
            idKind.checkEquals(other.idKind);
        }
        return new InputStatistics(
                hasUsers() ? idKind : other.idKind,
                UnsignedLongs.min(minKeyHigh, other.minKeyHigh),
                UnsignedLongs.max(maxKeyHigh, other.maxKeyHigh),
                maxEventTimes.merge(other.maxEventTimes));
    }
}
