package io.trinoretention.core.subscription;

import io.trinoretention.core.collection.AmountList;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.collection.TimeBucketSet;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.UserCursor;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import io.trinoretention.core.format.ValueWriter;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.EventTimes;

import java.time.LocalDate;
import java.util.Optional;

import static io.trinoretention.core.RetentionException.invalidArgument;
import static io.trinoretention.core.subscription.SubscriptionChanges.MAX_DAY;
import static io.trinoretention.core.subscription.SubscriptionChanges.MONTHS;

/**
 * Turns a value of {@link SubscriptionChanges} into the value that an event on each covered month-end day would give.
 */
public final class SubscriptionExpander
{
    // No subscription starts earlier. The bound limits the work for a value from another origin.
    private static final long MIN_MONTH = MONTHS.getPeriodOfSecond(EventTimes.MIN_SECOND);

    private final ValueContent content;
    private final long endMonth;

    private final AmountList changes = new AmountList();
    private final MutableDecimal128 price = new MutableDecimal128();
    private final MutableDecimal128 nonPositiveCount = new MutableDecimal128();
    private final AmountList amounts = new AmountList();
    private final TimeBucketSet activeDays = new TimeBucketSet();
    private long firstActiveDay;

    /**
     * Returns empty if no month-end day up to {@code lastDay} has an event or, for {@link ValueContent#AMOUNTS}, an amount.
     */
    public static Optional<UserSetValue> expand(UserSetValue changes, ValueContent content, long lastDay)
    {
        if (changes.getType().content() != ValueContent.AMOUNTS) {
            throw invalidArgument("changes must be a value of retention_subscription_changes, but is activity");
        }
        if (lastDay >= MAX_DAY) {
            throw invalidArgument("last_day must be before %s, but is %s".formatted(LocalDate.ofEpochDay(MAX_DAY), LocalDate.ofEpochDay(lastDay)));
        }
        SubscriptionExpander expander = new SubscriptionExpander(content, MONTHS.getPeriodOfDay(lastDay + 1));
        ValueWriter writer = new ValueWriter(new ValueType(content, changes.getType().idKind(), Resolution.DAY), UserSetValue.MAX_STORED_BYTES);
        UserCursor user = changes.createCursor();
        while (user.next()) {
            expander.writeUser(user, writer);
        }
        return writer.finish();
    }

    private SubscriptionExpander(ValueContent content, long endMonth)
    {
        this.content = content;
        this.endMonth = endMonth;
    }

    private void writeUser(UserCursor user, ValueWriter writer)
    {
        changes.clear();
        user.addAmountsTo(changes, BucketUnit.DAY, MONTHS.getFirstSecond(endMonth) - 1);
        price.clear();
        nonPositiveCount.clear();
        amounts.clear();
        activeDays.clear();
        firstActiveDay = Long.MAX_VALUE;
        for (int index = 0; index < changes.size(); index++) {
            long month = MONTHS.getPeriodOfSecond(changes.getSecond(index));
            boolean isPriceChange = changes.getSecond(index) == MONTHS.getFirstSecond(month);
            changes.addTo(isPriceChange ? price : nonPositiveCount, index);
            long nextChangeMonth = index + 1 < changes.size() ? MONTHS.getPeriodOfSecond(changes.getSecond(index + 1)) : endMonth;
            // a zero amount is not written, so the size limit of the result would not bound the work for it
            if (!price.isZero() || (content == ValueContent.ACTIVITY && !nonPositiveCount.isZero())) {
                addMonthEnds(Math.max(month, MIN_MONTH), nextChangeMonth);
            }
        }
        if (content == ValueContent.AMOUNTS) {
            writer.writeAmounts(user.getKeyHigh(), user.getKeyLow(), amounts);
        }
        else if (firstActiveDay != Long.MAX_VALUE) {
            writer.writeActivity(user.getKeyHigh(), user.getKeyLow(), BucketUnit.DAY.getFirstSecond(firstActiveDay), activeDays);
        }
    }

    private void addMonthEnds(long fromMonth, long toMonthExclusive)
    {
        for (long month = fromMonth; month < toMonthExclusive; month++) {
            long lastDayOfMonth = MONTHS.getFirstDay(month + 1) - 1;
            if (content == ValueContent.AMOUNTS) {
                amounts.add(BucketUnit.DAY.getFirstSecond(lastDayOfMonth), 0, price.getHigh(), price.getLow());
            }
            else {
                activeDays.add(lastDayOfMonth);
                firstActiveDay = Math.min(firstActiveDay, lastDayOfMonth);
            }
        }
    }
}
