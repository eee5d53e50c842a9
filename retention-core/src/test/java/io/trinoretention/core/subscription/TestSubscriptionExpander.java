package io.trinoretention.core.subscription;

import io.trinoretention.core.aggregation.GroupedValueAggregator;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

final class TestSubscriptionExpander
{
    private static final ValueType ACTIVITY = new ValueType(ValueContent.ACTIVITY, IdKind.NUMERIC, Resolution.DAY);
    private static final ValueType AMOUNTS = new ValueType(ValueContent.AMOUNTS, IdKind.NUMERIC, Resolution.DAY);
    private static final List<Long> PRICES = List.of(10L, 10L, 25L, -10L, 0L, Long.MAX_VALUE);
    private static final int CHANGES_GROUP = 0;
    private static final int ACTIVITY_GROUP = 1;
    private static final int AMOUNTS_GROUP = 2;

    private final UserKey key = new UserKey();
    private final MutableDecimal128 price = new MutableDecimal128();

    @Test
    void testMatchesEventsOnCoveredMonthEnds()
    {
        for (int seed = 0; seed < 300; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            LocalDate firstDay = LocalDate.of(List.of(1899, 1999, 2023, 2099).get(seed % 4), 11, 1);
            LocalDate lastDay = firstDay.plusDays(random.nextInt(900));
            GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
            SubscriptionChanges changes = new SubscriptionChanges(IdKind.NUMERIC);
            for (int rowCount = random.nextInt(1, 30); rowCount > 0; rowCount--) {
                LocalDate start = firstDay.plusDays(random.nextInt(600));
                LocalDate end = random.nextInt(6) == 0 ? LocalDate.of(9999, 12, 31) : start.plusDays(random.nextInt(1 + random.nextInt(500)));
                key.setNumber(random.nextInt(6));
                price.setDecimal(PRICES.get(random.nextInt(PRICES.size())), 0);
                changes.add(aggregator, CHANGES_GROUP, key, start.toEpochDay(), end.toEpochDay(), price);
                for (LocalDate day = start; day.isBefore(end) && !day.isAfter(lastDay); day = day.plusDays(1)) {
                    if (day.getDayOfMonth() == day.lengthOfMonth()) {
                        long second = day.atStartOfDay().toEpochSecond(ZoneOffset.UTC);
                        aggregator.addEvent(ACTIVITY_GROUP, ACTIVITY, key, second);
                        aggregator.addAmount(AMOUNTS_GROUP, AMOUNTS, key, second, 0, price);
                    }
                }
            }
            Optional<UserSetValue> value = aggregator.buildValue(CHANGES_GROUP);
            assertThat(toBytes(value.flatMap(input -> SubscriptionExpander.expand(input, ValueContent.ACTIVITY, lastDay.toEpochDay()))))
                    .as("activity of seed %s", seed)
                    .isEqualTo(toBytes(aggregator.buildValue(ACTIVITY_GROUP)));
            assertThat(toBytes(value.flatMap(input -> SubscriptionExpander.expand(input, ValueContent.AMOUNTS, lastDay.toEpochDay()))))
                    .as("amounts of seed %s", seed)
                    .isEqualTo(toBytes(aggregator.buildValue(AMOUNTS_GROUP)));
        }
    }

    @Test
    void testUnboundedLastDayIsRejected()
    {
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        new SubscriptionChanges(IdKind.NUMERIC).add(aggregator, CHANGES_GROUP, key, 20_000, SubscriptionChanges.NO_END, price);
        UserSetValue changes = aggregator.buildValue(CHANGES_GROUP).orElseThrow();
        assertThatThrownBy(() -> SubscriptionExpander.expand(changes, ValueContent.ACTIVITY, Integer.MAX_VALUE))
                .hasMessageStartingWith("last_day must be before 9000-01-01");
    }

    @Test
    @Timeout(value = 60, threadMode = SEPARATE_THREAD)
    void testAmountsOfFreeSubscriptionsDoNotVisitEachMonth()
    {
        // 100,000 users with 96,000 months each
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        SubscriptionChanges changes = new SubscriptionChanges(IdKind.NUMERIC);
        for (int user = 0; user < 100_000; user++) {
            key.setNumber(user);
            changes.add(aggregator, CHANGES_GROUP, key, LocalDate.of(1000, 1, 1).toEpochDay(), SubscriptionChanges.NO_END, new MutableDecimal128());
        }
        long lastDay = LocalDate.of(8999, 12, 31).toEpochDay();
        assertThat(SubscriptionExpander.expand(aggregator.buildValue(CHANGES_GROUP).orElseThrow(), ValueContent.AMOUNTS, lastDay)).isEmpty();
    }

    private static byte[] toBytes(Optional<UserSetValue> value)
    {
        return value.map(UserSetValue::getBytes).orElse(new byte[0]);
    }
}
