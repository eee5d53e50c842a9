package io.trinoretention.core.time;

/**
 * Converts dates that are written as numbers to the second of their midnight, {@link EventTimes#MISSING} or {@link #INVALID}.
 */
final class NumericDates
{
    static final long INVALID = Long.MAX_VALUE;

    private NumericDates() {}

    static long decodeYyyymmdd(long value)
    {
        return decodeParts(value / 10_000, value / 100 % 100, value % 100);
    }

    static long decodeParts(long year, long month, long day)
    {
        if (year == 0 && month == 0 && day == 0) {
            return EventTimes.MISSING;
        }
        // 0001-01-01 is a common default value, but any other short year is an abbreviation such as yymmdd, and would skip every row
        boolean isAbbreviatedYear = year < 100 && !(year == 1 && month == 1 && day == 1);
        if (isAbbreviatedYear || year > 9999 || month < 1 || month > 12 || day < 1) {
            return INVALID;
        }
        long epochMonth = EpochMonths.toEpochMonth((int) year, (int) month);
        long firstDay = EpochMonths.getFirstDay(epochMonth);
        if (day > EpochMonths.getFirstDay(epochMonth + 1) - firstDay) {
            return INVALID;
        }
        return EventTimes.normalizeMissing(BucketUnit.DAY.getFirstSecond(firstDay + day - 1));
    }
}
