package io.trinoretention.benchmark;

import io.trinoretention.launcher.sample.EventColumn;
import io.trinoretention.launcher.sample.EventGenerator;
import io.trinoretention.launcher.sample.EventGenerator.Distribution;
import io.trinoretention.launcher.sample.EventTable;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;

import static java.lang.Math.toIntExact;
import static java.util.Locale.ENGLISH;

/**
 * The distributions of generated events. Sizes are multiples of the base's, which has ten events a user.
 */
enum Dataset
{
    BASE,
    WIDE_NUMBERS,
    USER_ORDER,
    /**
     * Timestamps, about three for each user and day, in eight files that each hold many days.
     */
    LARGE_FILES,
    /**
     * The same events in random order.
     */
    SHUFFLED,
    ONE_TIME_USERS,
    BUSY_USERS,
    THREE_YEARS,
    /**
     * The base's events with 24 names, whose frequencies follow Zipf's law from 29% down to 1%.
     */
    NAMED_EVENTS,
    /**
     * The same with 1,000 names.
     */
    MANY_NAMES,
    /**
     * Four years of events with 24 names, of users in 5,000 segments.
     */
    MANY_SEGMENTS,
    TINY,
    TEN_TIMES;

    private static final DateTimeFormatter ISO_TIME = DateTimeFormatter.ISO_OFFSET_DATE_TIME.withZone(ZoneOffset.UTC);

    String getTableName()
    {
        return name().toLowerCase(ENGLISH);
    }

    int getDayCount()
    {
        return switch (this) {
            case THREE_YEARS -> 1096;
            case MANY_SEGMENTS -> 1461;
            default -> 90;
        };
    }

    EventTable createEventTable(long eventCount, long seed)
    {
        int userCount = toIntExact(eventCount / 10);
        EventGenerator generator = new EventGenerator(switch (this) {
            case LARGE_FILES, SHUFFLED -> new Distribution(userCount / 2, eventCount, getDayCount(), 0.2, 0, 0.67, seed);
            case ONE_TIME_USERS -> new Distribution(userCount * 5, eventCount, getDayCount(), 0.85, 0, 0.25, seed);
            case BUSY_USERS -> new Distribution(userCount / 2, eventCount, getDayCount(), 0.2, 4, 0.25, seed);
            case TINY -> new Distribution(100, 1000, getDayCount(), 0.2, 0, 0.25, seed);
            case TEN_TIMES -> new Distribution(userCount * 10, eventCount * 10, getDayCount(), 0.2, 0, 0.25, seed);
            default -> new Distribution(userCount, eventCount, getDayCount(), 0.2, 0, 0.25, seed);
        });

        List<EventColumn> columns = new ArrayList<>();
        columns.add(this == WIDE_NUMBERS
                ? EventColumn.ofBigint("number_id", user -> generator.hash(user, -2))
                : EventColumn.ofVarchar("uuid_id", (user, _) -> generator.getUuid(user).toString()));
        if (hasLargeFiles()) {
            columns.addAll(List.of(
                    EventColumn.ofBigint("number_id", Dataset::getNumericId),
                    EventColumn.ofTimestamp("event_timestamp"),
                    EventColumn.ofVarchar("segment_8", (user, _) -> "segment-" + (int) (generator.hashToFraction(user, -4) * 8))));
        }
        else if (!isPartitioned()) {
            columns.add(EventColumn.ofDate("event_date"));
        }
        if (this == NAMED_EVENTS) {
            columns.add(EventColumn.ofTimestamp("event_timestamp"));
        }
        if (this == MANY_SEGMENTS) {
            columns.add(EventColumn.ofVarchar("segment_5000", (user, _) -> "segment-" + (int) (generator.hashToFraction(user, -5) * 5000)));
        }
        if (EnumSet.of(NAMED_EVENTS, MANY_NAMES, MANY_SEGMENTS, TINY, TEN_TIMES).contains(this)) {
            double[] weights = computeCumulativeWeights(this == MANY_NAMES ? 1000 : 24);
            columns.add(EventColumn.ofVarchar("event_name", (user, second) -> selectEventName(weights, generator.hashToFraction(user, second))));
        }
        if (this == BASE) {
            columns.addAll(List.of(
                    EventColumn.ofBigint("number_id", Dataset::getNumericId),
                    EventColumn.ofVarchar("short_id", (user, _) -> "u" + Long.toString(getNumericId(user), Character.MAX_RADIX)),
                    EventColumn.ofDate("event_date"),
                    EventColumn.ofTimestamp("event_timestamp"),
                    EventColumn.ofVarchar("event_text", (_, second) -> ISO_TIME.format(Instant.ofEpochSecond(second))),
                    EventColumn.ofVarchar("event_name", (user, second) -> generator.hashToFraction(user, second) < 0.3 ? "purchase" : "visit"),
                    EventColumn.ofVarchar("segment_8", (user, _) -> "segment-" + (int) (generator.hashToFraction(user, -4) * 8)),
                    EventColumn.ofVarchar("segment_1000", (user, _) -> "segment-" + (int) (generator.hashToFraction(user, -5) * 1000))));
        }
        return new EventTable("benchmark", getTableName(), generator, columns, getOrder());
    }

    boolean isPartitioned()
    {
        return getOrder() == EventTable.Order.TIME;
    }

    boolean hasLargeFiles()
    {
        return this == LARGE_FILES || this == SHUFFLED;
    }

    private EventTable.Order getOrder()
    {
        return switch (this) {
            case BASE, WIDE_NUMBERS, ONE_TIME_USERS, BUSY_USERS, THREE_YEARS, NAMED_EVENTS, MANY_NAMES, MANY_SEGMENTS, TEN_TIMES -> EventTable.Order.TIME;
            case USER_ORDER, TINY -> EventTable.Order.USER;
            case LARGE_FILES -> EventTable.Order.LARGE_FILES;
            case SHUFFLED -> EventTable.Order.SHUFFLED;
        };
    }

    static String getEventName(int rank)
    {
        return "event_" + rank;
    }

    private static double[] computeCumulativeWeights(int nameCount)
    {
        return IntStream.rangeClosed(1, nameCount)
                .mapToDouble(count -> IntStream.rangeClosed(1, count).mapToDouble(rank -> StrictMath.pow(rank, -1.07)).sum())
                .toArray();
    }

    private static String selectEventName(double[] cumulativeWeights, double fraction)
    {
        double weight = fraction * cumulativeWeights[cumulativeWeights.length - 1];
        int match = Arrays.binarySearch(cumulativeWeights, weight);
        return getEventName(match < 0 ? -match : match + 1);
    }

    // An odd multiplier keeps ids distinct, and hides the order of arrival

    private static long getNumericId(int user)
    {
        return Integer.toUnsignedLong(user * 0x9E3779B1);
    }
}
