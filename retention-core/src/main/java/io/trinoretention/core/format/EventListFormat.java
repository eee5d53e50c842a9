package io.trinoretention.core.format;

import java.util.List;

/**
 * The layout of an event list, version 1: the entries of one chunk, segment and event name. {@code docs/format.md} is the full definition.
 * It has two parts, so that a reader who needs only days can skip the larger one.
 * <pre>
 * days    | "RLST" | version | chunk's user count | entry count | user deltas | days | row counts     | CRC-32C |
 * details | "RDTL" | version | entry count | seconds | flags | partition tags | amount of each, or none | CRC-32C |
 * </pre>
 * Each plural is a {@link PackedColumn}. A user is their index in the chunk's sorted keys, so no list repeats a key.
 */
final class EventListFormat
{
    static final StoredFormat DAYS = new StoredFormat("event list", "RLST", 1);
    static final StoredFormat DETAILS = new StoredFormat("event details", "RDTL", 1);

    static final List<EventField> DAY_FIELDS = List.of(EventField.USER, EventField.DAY, EventField.ROW_COUNT);
    static final List<EventField> DETAIL_FIELDS = List.of(EventField.SECOND_OF_DAY, EventField.FLAGS, EventField.PARTITION_TAG);

    private EventListFormat() {}

    // So the size of a list bounds its number of entries
    static int getMinBitCount(EventField field)
    {
        return field == EventField.USER ? 1 : 0;
    }
}
