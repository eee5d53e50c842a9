package io.trinoretention.core.store.refresh;

import io.trinoretention.core.format.EventList;
import io.trinoretention.core.format.UserSetValue;

import java.util.Optional;
import java.util.stream.Stream;

/**
 * A row of a store's data. A shard's users are cut into chunks, in the order of their keys, so that no row grows with the shard.
 */
public sealed interface ChunkRow
{
    /**
     * Identifies the chunk: among those of one shard in rows that are written, and among those of all shards in rows that are read.
     */
    long chunk();

    long getSizeInBytes();

    /**
     * The users of a chunk are those of its activity rows, in order of key.
     *
     * @param returns empty if every start is a return too
     * @param others users who have entries in this segment, but neither a start nor a return
     */
    record Activity(
            long chunk,
            int segment,
            Optional<UserSetValue> starts,
            Optional<UserSetValue> returns,
            Optional<UserSetValue> amounts,
            Optional<UserSetValue> others)
            implements ChunkRow
    {
        public Stream<UserSetValue> streamUserValues()
        {
            return Stream.of(starts, returns, others).flatMap(Optional::stream);
        }

        @Override
        public long getSizeInBytes()
        {
            return Stream.concat(streamUserValues(), amounts.stream()).mapToLong(UserSetValue::getRetainedSizeInBytes).sum();
        }
    }

    /**
     * The events of one name and segment.
     *
     * @param hasNames whether the list's users have no history from before {@code event_name} was declared
     */
    record Events(long chunk, int segment, Optional<String> name, boolean hasNames, EventList list)
            implements ChunkRow
    {
        @Override
        public long getSizeInBytes()
        {
            return list.getSizeInBytes();
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Ids(long chunk, byte[] list)
            implements ChunkRow
    {
        @Override
        public long getSizeInBytes()
        {
            return list.length;
        }
    }
}
