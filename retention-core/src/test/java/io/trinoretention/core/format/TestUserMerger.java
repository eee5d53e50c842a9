package io.trinoretention.core.format;

import io.trinoretention.core.collection.TimeBucketSet;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

final class TestUserMerger
{
    private static final long[] EXTREMES = {0, 1, Long.MAX_VALUE, Long.MIN_VALUE, -2, -1};
    private static final Comparator<Key> KEY_ORDER = comparing(Key::high, Long::compareUnsigned).thenComparing(Key::low, Long::compareUnsigned);

    private record Key(long high, long low) {}

    @Test
    void testVisitsEachUserOnceWithAllCursors()
    {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            List<Key> keys = Stream.generate(() -> new Key(generateKeyHalf(random), generateKeyHalf(random)))
                    .limit(1 + random.nextInt(200))
                    .sorted(KEY_ORDER)
                    .toList();
            List<UserSetValue> activities = new ArrayList<>();
            Map<Key, List<Integer>> expected = new TreeMap<>(KEY_ORDER);
            for (int remainingCount = random.nextInt(1 << random.nextInt(9)); remainingCount > 0; remainingCount--) {
                // ranges of any width, so that some overlap and others do not
                int from = random.nextInt(keys.size());
                int to = Math.min(keys.size(), from + 1 + random.nextInt(1 << random.nextInt(9)));
                NavigableSet<Key> users = new TreeSet<>(KEY_ORDER);
                random.ints(1 + random.nextInt(30), from, to).mapToObj(keys::get).forEach(users::add);
                for (Key user : users) {
                    expected.putIfAbsent(user, new ArrayList<>());
                    expected.get(user).add(activities.size());
                }
                activities.add(createActivity(users));
            }

            assertThat(collectUsers(new UserMerger(activities))).as("seed %s", seed).containsExactlyElementsOf(expected.entrySet());
        }
    }

    private static long generateKeyHalf(Random random)
    {
        return random.nextBoolean() ? random.nextLong() : EXTREMES[random.nextInt(EXTREMES.length)];
    }

    private static UserSetValue createActivity(NavigableSet<Key> users)
    {
        TimeBucketSet buckets = new TimeBucketSet();
        buckets.add(0);
        ValueWriter writer = new ValueWriter(new ValueType(ValueContent.ACTIVITY, IdKind.TEXT, Resolution.DAY), UserSetValue.MAX_STORED_BYTES);
        users.forEach(user -> writer.writeActivity(user.high(), user.low(), 0, buckets));
        return writer.finish().orElseThrow();
    }

    private static List<Map.Entry<Key, List<Integer>>> collectUsers(UserMerger merger)
    {
        List<Map.Entry<Key, List<Integer>>> users = new ArrayList<>();
        while (merger.next()) {
            List<UserCursor> cursors = IntStream.range(0, merger.getCursorCount()).mapToObj(merger::getCursor).toList();
            List<Key> keys = cursors.stream().map(cursor -> new Key(cursor.getKeyHigh(), cursor.getKeyLow())).distinct().toList();
            assertThat(keys).hasSize(1);
            users.add(Map.entry(keys.get(0), cursors.stream().map(UserCursor::getValueIndex).sorted().toList()));
        }
        return users;
    }
}
