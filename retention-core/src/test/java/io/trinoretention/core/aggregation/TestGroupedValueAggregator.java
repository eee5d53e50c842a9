package io.trinoretention.core.aggregation;

import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.TestingValues;
import io.trinoretention.core.format.TestingValues.DecodedUser;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jol.info.GraphLayout;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

final class TestGroupedValueAggregator
{
    private static final long DAY = 86_400;
    // An engine passes the same instance for every row
    private static final Map<ValueType, ValueType> TYPES = new ConcurrentHashMap<>();

    private final UserKey key = new UserKey();

    @Test
    void testOperationsInAnyOrder()
    {
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            Resolution resolution = seed % 3 == 0 ? Resolution.SECOND : Resolution.DAY;
            int userCount = 1 + random.nextInt(1 << random.nextInt(13));
            long span = 1L << (4 + random.nextInt(32));
            GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
            GroupedValueAggregator singlePass = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
            Map<Integer, TreeSet<Long>> expected = new HashMap<>();

            for (int step = 0; step < 30; step++) {
                int group = random.nextInt(3);
                int user = 0;
                for (int event = random.nextInt(1 << random.nextInt(13)); event >= 0; event--) {
                    // some tables have each user's rows together
                    user = random.nextInt(1 + seed % 5) == 0 ? random.nextInt(userCount) : user;
                    long second = random.nextLong(span) - span / 3;
                    key.setUuid(0, user);
                    // seconds merged with days give days
                    aggregator.addEvent(group, getType(IdKind.UUID, step > 0 && random.nextInt(step) > 0 ? Resolution.SECOND : resolution), key, second);
                    singlePass.addEvent(0, getType(IdKind.UUID, resolution), key, second);
                    expected.putIfAbsent(user, new TreeSet<>());
                    expected.get(user).add(second);
                }
                switch (random.nextInt(3)) {
                    case 0 -> aggregator.addPartial(random.nextInt(3), aggregator.serializePartial(group).orElseThrow());
                    case 1 -> aggregator.addValue(random.nextInt(3), aggregator.buildValue(group).orElseThrow());
                    default -> {}
                }
            }
            IntStream.range(0, 3).forEach(group -> aggregator.serializePartial(group).ifPresent(partial -> aggregator.addPartial(3, partial)));

            UserSetValue activity = UserSetValue.parse(aggregator.buildValue(3).orElseThrow().getBytes());
            assertThat(Set.copyOf(TestingValues.readUsers(activity))).as("seed %s", seed).isEqualTo(expected.entrySet().stream()
                    .map(user -> {
                        key.setUuid(0, user.getKey());
                        List<Long> buckets = user.getValue().stream()
                                .map(resolution.getUnit()::toBucket)
                                .distinct()
                                .toList();
                        return new DecodedUser(key.getHigh(), key.getLow(), user.getValue().first(), buckets);
                    })
                    .collect(toSet()));
            assertThat(activity.getBytes()).as("seed %s", seed).isEqualTo(singlePass.buildValue(0).orElseThrow().getBytes());
        }
    }

    @Test
    @Timeout(60)
    void testKeysThatShareTheirLeadingBits()
    {
        // adversarial ids can produce keys that are not uniformly distributed
        int count = 300_000;
        Random random = new Random(1);
        ValueType type = getType(IdKind.TEXT, Resolution.DAY);
        EventDeduplicator deduplicator = new EventDeduplicator();
        deduplicator.reset(type, count);
        for (; deduplicator.size < count; deduplicator.size++) {
            deduplicator.keyHighs[deduplicator.size] = deduplicator.size % 2 == 0 ? 7 : random.nextLong() >>> random.nextInt(64);
            deduplicator.keyLows[deduplicator.size] = random.nextLong();
        }
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        aggregator.addPartial(0, EventBatch.pack(deduplicator));

        assertThat(UserSetValue.parse(aggregator.buildValue(0).orElseThrow().getBytes()).getUserCount()).isEqualTo(count);
    }

    @Test
    void testOutlyingDatesStaySmall()
    {
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        LongStream.of(Integer.MIN_VALUE, 0, 19_800, 2_932_896, Integer.MAX_VALUE)
                .forEach(day -> aggregator.addEvent(0, getType(IdKind.NUMERIC, Resolution.DAY), key, day * DAY));

        UserSetValue activity = UserSetValue.parse(aggregator.buildValue(0).orElseThrow().getBytes());
        assertThat(activity.getBytes().length).isLessThan(60);
        assertThat(activity.findMaxSecondUpTo(20_000 * DAY)).isEqualTo(19_800 * DAY);
    }

    @Test
    void testDuplicatesAreRemovedBeforeExchange()
    {
        GroupedValueAggregator aggregator = createFilledAggregator(3, 500_000, 1);

        assertThat(aggregator.serializePartial(0).orElseThrow().length).isLessThan(200);
    }

    @Test
    void testSortedEventsAreExchangedOncePerUser()
    {
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        for (int event = 0; event < 1000; event++) {
            key.setUuid(0, event / 10);
            aggregator.addEvent(0, getType(IdKind.UUID, Resolution.DAY), key, event * 7 % 10 * DAY);
        }

        assertThat(EventBatch.readEntryCount(aggregator.serializePartial(0).orElseThrow())).isEqualTo(100);
    }

    @Test
    void testAllDayTriplesAroundSlotBoundaries()
    {
        // a slot covers 64 days
        long[] days = {-65, -64, -63, -62, -1, 0, 1, 2, 62, 63, 64, 65, 127};
        int count = days.length;
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        Set<DecodedUser> expected = new HashSet<>();
        for (int user = 0; user < count * count * count; user++) {
            key.setNumber(user);
            List<Long> times = List.of(days[user % count], days[user / count % count], days[user / count / count]);
            List<Long> seconds = IntStream.range(0, 3).mapToObj(i -> times.get(i) * DAY + (i + 1) % 3).toList();
            seconds.forEach(second -> aggregator.addEvent(0, getType(IdKind.NUMERIC, Resolution.DAY), key, second));
            expected.add(new DecodedUser(key.getHigh(), key.getLow(), Collections.min(seconds), List.copyOf(new TreeSet<>(times))));
        }
        aggregator.addPartial(1, aggregator.serializePartial(0).orElseThrow());

        assertThat(Set.copyOf(TestingValues.readUsers(aggregator.buildValue(1).orElseThrow()))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"0, 2", "4294967296, 2", "-500, 2", "9223372036854775000, 2"})
    void testNumericIdsUseMinimalByteWidth(long firstId, int bytes)
    {
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        Set<Long> expected = new HashSet<>();
        for (int user = 0; user < 1000; user++) {
            key.setNumber(firstId + user);
            aggregator.addEvent(0, getType(IdKind.NUMERIC, Resolution.DAY), key, 19_800 * DAY);
            expected.add(key.getHigh());
        }
        byte[] partial = aggregator.serializePartial(0).orElseThrow();
        aggregator.addPartial(1, partial);

        assertThat(partial.length / 1000).isEqualTo(bytes);
        assertThat(TestingValues.readUsers(aggregator.buildValue(1).orElseThrow()))
                .map(DecodedUser::high)
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void testZeroWidthEventsAreCompacted()
    {
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        for (int event = 0; event < 4_000_000; event++) {
            aggregator.addEvent(0, getType(IdKind.NUMERIC, Resolution.SECOND), key, 0);
        }

        assertThat(aggregator.buildValue(0).orElseThrow().getUserCount()).isEqualTo(1);
        assertThat(aggregator.getRetainedSizeInBytes()).isLessThan(5_000_000);
    }

    @ParameterizedTest
    @CsvSource({"1", "2", "200"})
    void testAmountBatchesAreSummedByDayInBoundedMemory(int batchesPerDay)
    {
        int userCount = 1000;
        ValueType dayType = new ValueType(ValueContent.AMOUNTS, IdKind.UUID, Resolution.DAY);
        ValueType secondType = new ValueType(ValueContent.AMOUNTS, IdKind.UUID, Resolution.SECOND);
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        GroupedValueAggregator totals = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        for (long day : new long[] {5, -1}) {
            addAmountForEachUser(totals, dayType, userCount, day * DAY, batchesPerDay);
            for (int batch = 0; batch < batchesPerDay; batch++) {
                GroupedValueAggregator split = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
                addAmountForEachUser(split, day == 5 && batch == 0 ? dayType : secondType, userCount, day * DAY + 1000 - batch, 1);
                aggregator.addPartial(0, split.serializePartial(0).orElseThrow());
            }
        }

        assertThat(aggregator.getRetainedSizeInBytes()).isLessThan(userCount * 1500L);
        assertThat(aggregator.buildValue(0).orElseThrow().getBytes()).isEqualTo(totals.buildValue(0).orElseThrow().getBytes());
    }

    @Test
    void testBatchOfAnotherRelease()
    {
        GroupedValueAggregator aggregator = createFilledAggregator(1, 1, 1);
        byte[] batch = aggregator.serializePartial(0).orElseThrow();
        batch[0]--;

        assertThatThrownBy(() -> aggregator.addPartial(0, batch))
                .hasMessageContainingAll("different releases of the retention plugin", "must be %s, but is %s".formatted(EventBatch.LAYOUT_VERSION, batch[0]));
    }

    @Test
    void testMemoryScalesWithUserCount()
    {
        assertThat(createFilledAggregator(100_000, 8_000_000, 16).getRetainedSizeInBytes()).isLessThan(100_000L * 100);
    }

    @ParameterizedTest
    @CsvSource({"1000, 1000, 1", "5000, 200000, 256", "200000, 1000000, 256", "200000, 1000000, 1", "50000, 50000, 50000"})
    void testRetainedSizeMatchesMeasuredSize(int userCount, int eventCount, int groupCount)
    {
        GroupedValueAggregator aggregator = createFilledAggregator(userCount, eventCount, groupCount);
        assertReportedMemory(aggregator);

        GroupedValueAggregator combined = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        IntStream.range(0, groupCount)
                .forEach(group -> aggregator.serializePartial(group).ifPresent(partial -> combined.addPartial(group, partial.clone())));
        assertReportedMemory(aggregator);
        assertReportedMemory(combined);

        IntStream.range(0, groupCount).forEach(combined::buildValue);
        assertReportedMemory(combined);
    }

    private void addAmountForEachUser(GroupedValueAggregator aggregator, ValueType type, int userCount, long second, long wholeAmount)
    {
        MutableDecimal128 amount = new MutableDecimal128();
        amount.setDecimal(wholeAmount, 0);
        for (int user = 1; user <= userCount; user++) {
            key.setUuid(0, user);
            aggregator.addAmount(0, type, key, second, 0, amount);
        }
    }

    private static ValueType getType(IdKind kind, Resolution resolution)
    {
        return TYPES.computeIfAbsent(new ValueType(ValueContent.ACTIVITY, kind, resolution), type -> type);
    }

    private static void assertReportedMemory(GroupedValueAggregator aggregator)
    {
        long actual = GraphLayout.parseInstance(aggregator).totalSize();
        assertThat(aggregator.getRetainedSizeInBytes()).isCloseTo(actual, within(actual / 5));
    }

    private GroupedValueAggregator createFilledAggregator(int userCount, int eventCount, int groupCount)
    {
        Random random = new Random(1);
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        for (int event = 0; event < eventCount; event++) {
            key.setUuid(0, random.nextInt(userCount));
            aggregator.addEvent((int) key.getShard(groupCount), getType(IdKind.UUID, Resolution.DAY), key, random.nextLong(90 * DAY));
        }
        return aggregator;
    }
}
