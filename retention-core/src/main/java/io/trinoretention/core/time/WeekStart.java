package io.trinoretention.core.time;

import io.trinoretention.core.SqlNamed;

import java.time.DayOfWeek;

/**
 * The first day of a week.
 */
public enum WeekStart
        implements SqlNamed
{
    MONDAY("monday", DayOfWeek.MONDAY),
    TUESDAY("tuesday", DayOfWeek.TUESDAY),
    WEDNESDAY("wednesday", DayOfWeek.WEDNESDAY),
    THURSDAY("thursday", DayOfWeek.THURSDAY),
    FRIDAY("friday", DayOfWeek.FRIDAY),
    SATURDAY("saturday", DayOfWeek.SATURDAY),
    SUNDAY("sunday", DayOfWeek.SUNDAY);

    private final String sqlName;
    private final DayOfWeek dayOfWeek;

    WeekStart(String sqlName, DayOfWeek dayOfWeek)
    {
        this.sqlName = sqlName;
        this.dayOfWeek = dayOfWeek;
    }

    @Override
    public String getSqlName()
    {
        return sqlName;
    }

    public DayOfWeek getDayOfWeek()
    {
        return dayOfWeek;
    }
}
