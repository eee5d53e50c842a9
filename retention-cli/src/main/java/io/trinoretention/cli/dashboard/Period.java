package io.trinoretention.cli.dashboard;

import com.google.common.collect.ImmutableList;

import static java.util.Locale.ENGLISH;

enum Period
{
    DAY("Day", "daily", "max_days", 1, 7, 30),
    WEEK("Week", "weekly", "max_weeks", 1, 4, 12),
    MONTH("Month", "monthly", "max_months", 1, 3, 12);

    final String label;
    final String viewSuffix;
    final String maxOffsetColumn;
    final ImmutableList<Integer> headlineOffsets;

    Period(String label, String viewSuffix, String maxOffsetColumn, Integer... headlineOffsets)
    {
        this.label = label;
        this.viewSuffix = viewSuffix;
        this.maxOffsetColumn = maxOffsetColumn;
        this.headlineOffsets = ImmutableList.copyOf(headlineOffsets);
    }

    /**
     * Returns the unit for {@code date_add}, which is also the noun in titles.
     */
    String getUnit()
    {
        return label.toLowerCase(ENGLISH);
    }
}
