package io.trinoretention.benchmark;

import io.trinoretention.launcher.sample.EventGenerator;

import java.util.List;
import java.util.stream.IntStream;

import static java.util.stream.Collectors.joining;

/**
 * The fastest plain SQL that we know: one bit for each user and period, which needs the data's range of dates.
 * Each user's bits are shifted to start at their cohort, and users with equal bits are counted together.
 */
record BitMaskSql(InputColumns input, Variant variant)
{
    // Leaves room to negate a word, and to shift it left, without overflow
    private static final int WORD_BITS = 62;
    private static final String FIRST_DAY = "DATE '" + EventGenerator.FIRST_DAY + "'";

    private record OffsetRule(int offset, String condition) {}

    String buildTrinoQuery()
    {
        return buildTrinoQuery("SELECT %s%s FROM events GROUP BY %s"
                .formatted(buildUserAggregates(), variant.ifSegmented(", min_by($column, period) AS segment"), input.idColumn()));
    }

    /**
     * @param usersQuery aggregates {@code events}, which has the column {@code period}, to the columns that the variant needs for each user
     */
    String buildTrinoQuery(String usersQuery)
    {
        String segment = variant.ifSegmented(", segment");
        List<OffsetRule> offsetRules = createOffsetRules();
        String cohort = variant == Variant.WEEKLY_COHORTS || variant == Variant.ELAPSED_DAYS ? "first_period / 7 * 7" : "first_period";
        String counts = offsetRules.stream()
                .map(rule -> "sum(if(%s, members, 0))".formatted(rule.condition()))
                .collect(joining(", "));
        List<Integer> offsets = offsetRules.stream()
                .map(OffsetRule::offset)
                .toList();
        return String.join(
                "\n",
                "WITH events AS (SELECT *, CAST(date_diff('%s', %s, %s) AS integer) AS period FROM %s),"
                        .formatted(getPeriodUnit(), FIRST_DAY, input.dayExpression(), input.table()),
                "users AS (%s),".formatted(usersQuery),
                "anchors AS (%s),".formatted(buildAnchorsQuery()),
                "patterns AS (SELECT %s AS cohort%s, %s AS bits, count(*) AS members FROM anchors GROUP BY 1, 2%s),"
                        .formatted(cohort, segment, buildShiftedBits(), variant.ifSegmented(", 3")),
                "curves AS (SELECT cohort%1$s, sum(members) AS cohort_size, ARRAY[%2$s] AS counts FROM patterns GROUP BY cohort%1$s)"
                        .formatted(segment, counts),
                "SELECT date_add('%s', cohort, %s) AS cohort%s, period_offset, cohort_size, retained".formatted(getPeriodUnit(), FIRST_DAY, segment),
                "FROM curves CROSS JOIN UNNEST(ARRAY%s, counts) AS cells (period_offset, retained)".formatted(offsets),
                "WHERE cohort + period_offset < %s".formatted(input.dataset().getDayCount()));
    }

    /**
     * The daily grid only. DuckDB's 128-bit integer holds all of a user's days.
     */
    String buildDuckDbQuery()
    {
        return """
               WITH users AS (SELECT bit_or(1::HUGEINT << (%s - %s)::HUGEINT) AS mask FROM %s GROUP BY %s),
               anchors AS (SELECT mask, bit_count(xor(mask, mask - 1)) - 1 AS first_period FROM users),
               patterns AS (SELECT first_period, ((mask >> first_period) & %s)::BIGINT AS bits, count(*) AS members FROM anchors GROUP BY ALL),
               curves AS (SELECT first_period, sum(members) AS cohort_size, [%s] AS counts FROM patterns GROUP BY ALL)
               SELECT %s + first_period::INTEGER AS cohort, unnest(range(%s)) AS period_offset, cohort_size, unnest(counts) AS retained
               FROM curves""".formatted(
                input.dayExpression(),
                FIRST_DAY,
                input.table(),
                input.idColumn(),
                createBitMask(0, variant.maxOffset),
                IntStream.rangeClosed(0, variant.maxOffset).mapToObj("sum(members * ((bits >> %s) & 1))"::formatted).collect(joining(", ")),
                FIRST_DAY,
                variant.maxOffset + 1);
    }

    private String getPeriodUnit()
    {
        return variant == Variant.ELAPSED_DAYS ? "day" : variant.granularity;
    }

    private boolean hasTwoWords()
    {
        return getPeriodUnit().equals("day");
    }

    private String buildUserAggregates()
    {
        if (variant == Variant.ON_OR_AFTER) {
            return "min(period) AS first_period, max(period) AS last_period";
        }
        boolean hasEventFlags = variant == Variant.START_AND_RETURN;
        return buildWordAggregates(hasEventFlags ? " AND " + Variant.IS_RETURN : "") +
                (hasEventFlags ? ", min(if(%s, period)) AS first_period".formatted(Variant.IS_START) : "");
    }

    /**
     * @param returnCondition empty, or {@code AND} and the condition of a return event
     */
    String buildWordAggregates(String returnCondition)
    {
        String word = "bitwise_or_agg(if(period %s" + returnCondition + ", bitwise_left_shift(BIGINT '1', period - %s), 0))";
        return word.formatted("< " + WORD_BITS, 0) + " AS low_word, " +
                (hasTwoWords() ? word.formatted(">= " + WORD_BITS, WORD_BITS) : "BIGINT '0'") + " AS high_word";
    }

    private String buildAnchorsQuery()
    {
        String lowestBit = "CAST(bit_count(bitwise_and(%1$s, -%1$s) - 1, 64) AS integer)";
        String first = "if(low_word <> 0, %s, %s + %s)".formatted(lowestBit.formatted("low_word"), WORD_BITS, lowestBit.formatted("high_word"));
        return switch (variant) {
            case ON_OR_AFTER, START_AND_RETURN -> "SELECT * FROM users WHERE first_period IS NOT NULL";
            case RECURRING -> """
                              SELECT * FROM users CROSS JOIN UNNEST(CAST(sequence(%s, %s) AS array(integer))) AS periods (first_period)
                              WHERE bitwise_and(%s, 1) = 1""".formatted(first, input.dataset().getDayCount() - 1, buildShiftedBits());
            default -> "SELECT *, %s AS first_period FROM users".formatted(first);
        };
    }

    private String buildShiftedBits()
    {
        if (variant == Variant.ON_OR_AFTER) {
            return "least(last_period - first_period, %s)".formatted(variant.maxOffset);
        }
        return ("bitwise_and(%2$s, if(first_period < %1$s, " +
                "bitwise_or(bitwise_right_shift(low_word, first_period), bitwise_left_shift(high_word, %1$s - first_period)), " +
                "bitwise_right_shift(high_word, first_period - %1$s)))")
                .formatted(WORD_BITS, createBitMask(0, variant == Variant.ELAPSED_DAYS ? variant.maxOffset * 7 + 6 : variant.maxOffset));
    }

    private List<OffsetRule> createOffsetRules()
    {
        if (variant == Variant.BRACKETS) {
            return List.of(
                    new OffsetRule(0, buildAnyBitSet(0, 0)),
                    new OffsetRule(1, buildAnyBitSet(1, 3)),
                    new OffsetRule(4, buildAnyBitSet(4, 7)),
                    new OffsetRule(8, buildAnyBitSet(8, 14)),
                    new OffsetRule(15, buildAnyBitSet(15, variant.maxOffset)));
        }
        return IntStream.rangeClosed(0, variant.maxOffset)
                .mapToObj(offset -> new OffsetRule(offset, switch (variant) {
                    case ON_OR_AFTER -> "bits >= " + offset;
                    case ON_OR_BEFORE -> buildAnyBitSet(0, offset);
                    case RETURNED_BY -> buildAnyBitSet(Math.min(1, offset), offset);
                    case STREAK -> "bitwise_and(bits, %1$s) = %1$s".formatted(createBitMask(0, offset));
                    case ELAPSED_DAYS -> buildAnyBitSet(offset * 7, offset * 7 + 6);
                    default -> buildAnyBitSet(offset, offset);
                }))
                .toList();
    }

    private static String buildAnyBitSet(int firstBit, int lastBit)
    {
        return "bitwise_and(bits, %s) <> 0".formatted(createBitMask(firstBit, lastBit));
    }

    private static long createBitMask(int firstBit, int lastBit)
    {
        return (2L << lastBit) - (1L << firstBit);
    }
}
