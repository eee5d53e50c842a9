package io.trinoretention.core.subscription;

import io.trinoretention.core.aggregation.GroupedValueAggregator;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.Granularity;
import io.trinoretention.core.time.PeriodCalendar;

import java.time.DayOfWeek;
import java.time.LocalDate;

/**
 * Encodes subscriptions as an amounts value of changes, whose size does not depend on how long they run. It is never stored. Not thread safe.
 * <p>
 * A subscription adds its price on day 1 of the first month whose last day it covers, and subtracts it on day 1 of the month after the last.
 * A price that is not positive would not show that the user is subscribed, so such a subscription also adds and subtracts 1 on day 2.
 * {@link SubscriptionExpander} turns the running sums into events.
 */
public final class SubscriptionChanges
{
    /**
     * The end day of a subscription that is still running.
     */
    public static final long NO_END = Long.MAX_VALUE;

    static final PeriodCalendar MONTHS = new PeriodCalendar(Granularity.MONTH, DayOfWeek.MONDAY);
    // Later changes are dropped, since no result reaches them
    static final long MAX_DAY = LocalDate.of(9000, 1, 1).toEpochDay();

    private final ValueType type;
    private final MutableDecimal128 change = new MutableDecimal128();

    public SubscriptionChanges(IdKind idKind)
    {
        this.type = new ValueType(ValueContent.AMOUNTS, idKind, Resolution.DAY);
    }

    /**
     * Adds a subscription that covers the days from {@code startDay} up to but not including {@code endDay}.
     */
    public void add(GroupedValueAggregator aggregator, int group, UserKey key, long startDay, long endDay, MutableDecimal128 price)
    {
        // the month of endDay is the first whose last day is not covered
        long firstMonth = MONTHS.getPeriodOfDay(startDay);
        long endMonth = endDay > MAX_DAY ? NO_END : MONTHS.getPeriodOfDay(endDay);
        if (startDay > MAX_DAY || firstMonth >= endMonth) {
            return;
        }
        change.set(price);
        addChanges(aggregator, group, key, firstMonth, endMonth, 0);
        if (!price.isPositive()) {
            change.set(0, 1);
            addChanges(aggregator, group, key, firstMonth, endMonth, BucketUnit.SECONDS_PER_DAY);
        }
    }

    private void addChanges(GroupedValueAggregator aggregator, int group, UserKey key, long firstMonth, long endMonth, long secondOfMonth)
    {
        aggregator.addAmount(group, type, key, MONTHS.getFirstSecond(firstMonth) + secondOfMonth, 0, change);
        if (endMonth != NO_END) {
            change.negate();
            aggregator.addAmount(group, type, key, MONTHS.getFirstSecond(endMonth) + secondOfMonth, 0, change);
        }
    }
}
