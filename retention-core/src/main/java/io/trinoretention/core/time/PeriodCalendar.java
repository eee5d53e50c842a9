package io.trinoretention.core.time;

import java.time.DayOfWeek;
import java.time.LocalDate;

import static java.lang.Math.floorDiv;
import static java.lang.Math.floorMod;
import static java.util.Objects.requireNonNull;

/**
 * Divides the calendar into consecutively numbered periods of one granularity.
 */
public final class PeriodCalendar
{
    private final Granularity granularity;
    private final int firstWeekStart;

    public PeriodCalendar(Granularity granularity, DayOfWeek weekStart)
    {
        this.granularity = requireNonNull(granularity, "granularity is null");
        this.firstWeekStart = weekStart.getValue() - LocalDate.EPOCH.getDayOfWeek().getValue();
    }

    public long getPeriodOfSecond(long second)
    {
        return granularity == Granularity.HOUR ? BucketUnit.HOUR.toBucket(second) : getPeriodOfDay(BucketUnit.DAY.toBucket(second));
    }

    public long getPeriodOfDay(long day)
    {
        return switch (granularity) {
            case HOUR -> day * 24;
            case DAY -> day;
            case WEEK -> floorDiv(day - firstWeekStart, 7);
            case MONTH -> EpochMonths.getMonthOfDay(day);
            case QUARTER -> floorDiv(EpochMonths.getMonthOfDay(day), 3);
            case YEAR -> floorDiv(EpochMonths.getMonthOfDay(day), 12);
        };
    }

    public long getFirstSecond(long period)
    {
        long firstBucket = switch (granularity) {
            case HOUR, DAY -> period;
            case WEEK -> period * 7 + firstWeekStart;
            case MONTH -> EpochMonths.getFirstDay(period);
            case QUARTER -> EpochMonths.getFirstDay(period * 3);
            case YEAR -> EpochMonths.getFirstDay(period * 12);
        };
        return granularity.getUnit().getFirstSecond(firstBucket);
    }

    public long getLastSecond(long period)
    {
        return getFirstSecond(period + 1) - 1;
    }

    /**
     * Returns the first day of {@code period}, clamped to the range of a SQL date: the period of the minimum date starts before that date.
     */
    public long getFirstDay(long period)
    {
        return Math.max(BucketUnit.DAY.toBucket(getFirstSecond(period)), Integer.MIN_VALUE);
    }

    /**
     * Returns the largest N for which the second {@code from} plus N periods is not after the second {@code to}.
     */
    long countElapsedPeriods(long from, long to)
    {
        return switch (granularity) {
            case HOUR -> BucketUnit.HOUR.toBucket(to - from);
            case DAY -> BucketUnit.DAY.toBucket(to - from);
            case WEEK -> floorDiv(to - from, 7 * BucketUnit.SECONDS_PER_DAY);
            case MONTH -> countElapsedMonths(from, to);
            case QUARTER -> floorDiv(countElapsedMonths(from, to), 3);
            case YEAR -> floorDiv(countElapsedMonths(from, to), 12);
        };
    }

    private static long countElapsedMonths(long from, long to)
    {
        // shifts day boundaries to the time of day of from
        long shiftedTo = to - floorMod(from, BucketUnit.SECONDS_PER_DAY);
        return EpochMonths.countElapsedMonths(BucketUnit.DAY.toBucket(from), BucketUnit.DAY.toBucket(shiftedTo));
    }
}
