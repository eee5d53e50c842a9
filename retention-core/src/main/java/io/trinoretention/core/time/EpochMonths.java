package io.trinoretention.core.time;

import java.time.LocalDate;
import java.util.Arrays;

import static java.lang.Math.toIntExact;

/**
 * Converts between days and months, both counted from January 1970.
 * The years 1970 to 2099 use lookup tables, because this runs once per event.
 */
final class EpochMonths
{
    private static final int TABLE_MONTHS = 130 * 12;
    private static final int[] FIRST_DAYS = new int[TABLE_MONTHS];
    private static final short[] MONTHS = new short[toIntExact(computeFirstDay(TABLE_MONTHS))];

    static {
        for (short month = 0; month < TABLE_MONTHS; month++) {
            FIRST_DAYS[month] = toIntExact(computeFirstDay(month));
            Arrays.fill(MONTHS, FIRST_DAYS[month], toIntExact(computeFirstDay(month + 1)), month);
        }
    }

    private EpochMonths() {}

    static long toEpochMonth(int year, int monthOfYear)
    {
        return (year - 1970L) * 12 + monthOfYear - 1;
    }

    static long getMonthOfDay(long day)
    {
        if (day >= 0 && day < MONTHS.length) {
            return MONTHS[(int) day];
        }
        LocalDate date = LocalDate.ofEpochDay(day);
        return toEpochMonth(date.getYear(), date.getMonthValue());
    }

    static long getFirstDay(long month)
    {
        return month >= 0 && month < TABLE_MONTHS ? FIRST_DAYS[(int) month] : computeFirstDay(month);
    }

    /**
     * Returns the largest N for which the day {@code from} plus N months is not after the day {@code to}.
     */
    static long countElapsedMonths(long from, long to)
    {
        long fromMonth = getMonthOfDay(from);
        long toMonth = getMonthOfDay(to);
        long anniversary = Math.min(getFirstDay(toMonth) + from - getFirstDay(fromMonth), getFirstDay(toMonth + 1) - 1);
        return toMonth - fromMonth - (anniversary > to ? 1 : 0);
    }

    private static long computeFirstDay(long month)
    {
        return LocalDate.EPOCH.plusMonths(month).toEpochDay();
    }
}
