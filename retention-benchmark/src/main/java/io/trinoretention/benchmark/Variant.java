package io.trinoretention.benchmark;

import java.util.Optional;

/**
 * The retention analyses that are timed. Each differs from {@link #DAILY} in one argument.
 */
enum Variant
{
    DAILY("day", 30, ""),
    WEEKLY("week", 12, ""),
    MONTHLY("month", 2, ""),
    ON_OR_AFTER("day", 30, ", mode => 'on_or_after'"),
    ON_OR_BEFORE("day", 30, ", mode => 'on_or_before'"),
    RETURNED_BY("day", 30, ", mode => 'returned_by'"),
    STREAK("day", 30, ", mode => 'streak'"),
    BRACKETS("day", 30, ", brackets => ARRAY[1, 4, 8, 15]"),
    ELAPSED_DAYS("week", 7, ", alignment => 'elapsed_days'"),
    ELAPSED_TIME("day", 30, ", alignment => 'elapsed_time'"),
    WEEKLY_COHORTS("day", 30, ", cohort_granularity => 'week'"),
    RECURRING("day", 30, ", cohorts => 'recurring'"),
    SEGMENTS_8("day", 30, ", segment_by => DESCRIPTOR(segment)"),
    SEGMENTS_1000("day", 30, ", segment_by => DESCRIPTOR(segment)"),
    START_AND_RETURN("day", 30, "");

    static final String IS_START = "event_name = 'visit'";
    static final String IS_RETURN = "event_name = 'purchase'";

    final String granularity;
    final int maxOffset;
    final String arguments;

    Variant(String granularity, int maxOffset, String arguments)
    {
        this.granularity = granularity;
        this.maxOffset = maxOffset;
        this.arguments = arguments;
    }

    Optional<String> getSegmentColumn()
    {
        return switch (this) {
            case SEGMENTS_8 -> Optional.of("segment_8");
            case SEGMENTS_1000 -> Optional.of("segment_1000");
            default -> Optional.empty();
        };
    }

    /**
     * Returns {@code sql} with {@code $column} replaced by the segment column, or an empty string if this variant has no segments.
     */
    String ifSegmented(String sql)
    {
        return getSegmentColumn().map(column -> sql.replace("$column", column)).orElse("");
    }
}
