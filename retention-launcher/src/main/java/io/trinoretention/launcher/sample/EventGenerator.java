package io.trinoretention.launcher.sample;

import java.time.LocalDate;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;

import static java.lang.Math.toIntExact;

/**
 * Generates the events of synthetic users, whose return probability decays with age. Each event is a function of the seed, so there is no state per user.
 */
public final class EventGenerator
{
    public static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);

    public interface EventConsumer
    {
        void accept(int user, int day, int secondOfDay);
    }

    /**
     * The parameters of the generated data.
     *
     * @param eventCount the approximate number of events
     * @param oneTimeShare the share of users who never return
     * @param heavyUserCount the number of users who are active from the first day, and together have half of all events
     * @param repeatProbability the probability that an event is followed by another of its user on the same day
     */
    public record Distribution(int userCount, long eventCount, int dayCount, double oneTimeShare, int heavyUserCount, double repeatProbability, long seed) {}

    private static final int CALIBRATION_USER_COUNT = 5_000;

    private final Distribution distribution;
    private final double[] returnProbabilityByAge;
    private final double returnScale;

    public EventGenerator(Distribution distribution)
    {
        this.distribution = distribution;
        this.returnProbabilityByAge = IntStream.range(0, distribution.dayCount())
                .mapToDouble(age -> StrictMath.pow(Math.max(age, 1), -0.55))
                .toArray();
        this.returnScale = calibrateReturnScale();
    }

    public Distribution getDistribution()
    {
        return distribution;
    }

    public int getArrivalDay(int user)
    {
        // users are numbered by arrival, and the arrival rate increases
        double share = (double) user / distribution.userCount();
        return user < distribution.heavyUserCount() ? 0 : (int) (distribution.dayCount() * (1.3 * share - 0.3 * share * share));
    }

    /**
     * Passes the events of {@code user} on {@code day} to {@code consumer}, unordered.
     */
    public void generateEvents(int user, int day, EventConsumer consumer)
    {
        int eventCount = countEvents(user, day, returnScale);
        for (int eventIndex = 0; eventIndex < eventCount; eventIndex++) {
            consumer.accept(user, day, (int) (hashToFraction(user, ((long) eventIndex + 2) << 20 | day) * 86_400));
        }
    }

    /**
     * Returns a uniformly distributed hash of {@code user}. Hashes with different salts are independent.
     */
    public long hash(int user, long salt)
    {
        return new SplittableRandom(new SplittableRandom(distribution.seed() << 32 | user).nextLong() + salt).nextLong();
    }

    /**
     * Returns the hash as a number in [0, 1).
     */
    public double hashToFraction(int user, long salt)
    {
        return (hash(user, salt) >>> 11) * 0x1p-53;
    }

    /**
     * Returns the user's propensity to return, in [0, 1).
     */
    public double getLoyalty(int user)
    {
        return hashToFraction(user, -1);
    }

    public UUID getUuid(int user)
    {
        return new UUID((hash(user, -2) & ~0xF000L) | 0x4000L, hash(user, -3) >>> 2 | Long.MIN_VALUE);
    }

    private int countEvents(int user, int day, double scale)
    {
        if (user < distribution.heavyUserCount()) {
            return toIntExact(distribution.eventCount() / 2 / distribution.heavyUserCount() / distribution.dayCount());
        }
        int age = day - getArrivalDay(user);
        if (age > 0) {
            double loyalty = Math.max(0, getLoyalty(user) - distribution.oneTimeShare());
            // later cohorts return more often, and weekends have less activity
            double seasonalFactor = (0.8 + 0.4 * user / distribution.userCount()) * (day % 7 >= 5 ? 0.8 : 1);
            double returnProbability = scale * loyalty * loyalty * loyalty * seasonalFactor * returnProbabilityByAge[age];
            if (hashToFraction(user, day) >= Math.min(0.95, returnProbability)) {
                return 0;
            }
        }
        if (age < 0) {
            return 0;
        }
        // a geometric distribution
        return 1 + (int) (StrictMath.log(1 - hashToFraction(user, 1 << 20 | day)) / StrictMath.log(distribution.repeatProbability()));
    }

    // Bisects for the scale of the return probability that yields the requested event count
    private double calibrateReturnScale()
    {
        double expectedEventsPerUser = (distribution.heavyUserCount() > 0 ? 0.5 : 1) * distribution.eventCount() / distribution.userCount();
        int step = Math.max(1, distribution.userCount() / CALIBRATION_USER_COUNT);
        double low = 1e-3;
        double high = 1e6;
        while (high / low > 1.005) {
            double middle = Math.sqrt(low * high);
            double eventsPerUser = IntStream.iterate(distribution.heavyUserCount(), user -> user < distribution.userCount(), user -> user + step)
                    .map(user -> IntStream.range(getArrivalDay(user), distribution.dayCount()).map(day -> countEvents(user, day, middle)).sum())
                    .average()
                    .orElse(0);
            low = eventsPerUser < expectedEventsPerUser ? middle : low;
            high = eventsPerUser < expectedEventsPerUser ? high : middle;
        }
        return high;
    }
}
