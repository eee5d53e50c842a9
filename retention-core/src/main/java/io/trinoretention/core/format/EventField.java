package io.trinoretention.core.format;

/**
 * The integer fields of an {@link EventEntry}, with the user, the segment and the name that it belongs to.
 */
public enum EventField
{
    USER,
    SEGMENT,
    NAME,
    DAY,
    PARTITION_TAG,
    FLAGS,
    SECOND_OF_DAY,
    ROW_COUNT,
}
