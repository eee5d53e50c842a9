package io.trinoretention.core.format;

import static java.util.Objects.requireNonNull;

/**
 * The two stored parts of an event list.
 */
@SuppressWarnings("ArrayRecordComponent")
public record EventList(byte[] days, byte[] details)
{
    public EventList
    {
        requireNonNull(days, "days is null");
        requireNonNull(details, "details is null");
    }

    public long getSizeInBytes()
    {
        return (long) days.length + details.length;
    }
}
