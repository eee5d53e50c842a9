package io.trinoretention.core.analysis;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.ChecksummedBytes;
import io.trinoretention.core.scan.SegmentDictionary;

import java.util.Optional;

import static io.trinoretention.core.RetentionException.invalidValue;
import static java.util.Objects.requireNonNull;

/**
 * A part of one shard's result, which is exchanged between workers. It is never stored, but passes through user SQL, so it is validated.
 * <pre>
 * | layout version | kind | content | CRC-32C |
 * </pre>
 *
 * @param segment {@link SegmentDictionary#NONE} if the content belongs to no segment
 */
public record PartialResult(Kind kind, int segment, ByteWriter content)
{
    /**
     * Accumulators start a new partial result at about this size, which is far below the engine's row size limit.
     */
    public static final int TARGET_BYTES = 512 * 1024;

    private static final int LAYOUT_VERSION = 3;

    public enum Kind
    {
        /**
         * One per shard: the spec and the input statistics.
         */
        HEADER,
        COUNTERS,
        /**
         * A scan input with users whose contribution depends on the last day of all shards.
         */
        DEFERRED_USERS,
    }

    public record Deserialized(Kind kind, ByteReader content) {}

    public PartialResult
    {
        requireNonNull(kind, "kind is null");
        requireNonNull(content, "content is null");
    }

    public byte[] serialize()
    {
        ByteWriter out = new ByteWriter()
                .writeUnsigned(LAYOUT_VERSION)
                .writeEnum(kind)
                .writeBytes(content.toByteArray());
        return ChecksummedBytes.appendChecksum(out);
    }

    /**
     * Verifies the checksum and the layout version of a serialized partial result.
     *
     * @param bytes null for SQL NULL, which is rejected
     */
    public static Deserialized deserialize(byte[] bytes)
    {
        ByteReader in = Optional.ofNullable(bytes)
                .flatMap(ChecksummedBytes::openVerified)
                .orElseThrow(() -> incompatibleException("the value is NULL or its checksum does not match"));
        long layoutVersion = in.readUnsigned();
        if (layoutVersion != LAYOUT_VERSION) {
            throw incompatibleException("expected layout version %s, found %s".formatted(LAYOUT_VERSION, layoutVersion));
        }
        return new Deserialized(in.readEnum(Kind.class), new ByteReader(in.readBytes()));
    }

    public static RetentionException incompatibleException(String cause)
    {
        return invalidValue(("Not a partial result of this query: %s. Pass all rows of one call of retention_by_shard, growth_by_shard or " +
                "predictors_by_shard, unchanged, and run the same release of the plugin on every node").formatted(cause));
    }
}
