package io.trinoretention.core.oracle;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.function.Function;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The definitions of the revenue columns, evaluated for each user and period.
 *
 * @param levelsByUser each user's positive levels, by the start of their period
 */
record ReferenceBridge(List<NavigableMap<LocalDateTime, BigDecimal>> levelsByUser)
{
    private static final BigDecimal ZERO = new BigDecimal("0.000000");

    List<BigDecimal> computeBridge(LocalDateTime before, LocalDateTime period)
    {
        BigDecimal opening = sum(levels -> levels.get(before));
        BigDecimal added = sum(levels -> levels.lowerKey(period) == null ? levels.get(period) : null);
        BigDecimal reactivated = sum(levels -> levels.lowerKey(period) != null && !levels.containsKey(before) ? levels.get(period) : null);
        BigDecimal expansion = sum(levels -> computeExcess(levels.get(period), levels.get(before)));
        BigDecimal contraction = sum(levels -> computeExcess(levels.get(before), levels.get(period)));
        BigDecimal churned = sum(levels -> levels.containsKey(period) ? null : levels.get(before));
        BigDecimal closing = sum(levels -> levels.get(period));
        assertThat(opening.add(added).add(reactivated).add(expansion).subtract(contraction).subtract(churned)).isEqualTo(closing);
        return List.of(opening, added, reactivated, expansion, contraction, churned, closing);
    }

    List<BigDecimal> computeYear(LocalDateTime period)
    {
        LocalDateTime yearAgo = period.minusYears(1);
        return List.of(
                sum(levels -> levels.get(yearAgo)),
                sum(levels -> levels.containsKey(yearAgo) ? levels.get(period) : null),
                sum(levels -> levels.getOrDefault(yearAgo, ZERO).min(levels.getOrDefault(period, ZERO))));
    }

    private static BigDecimal computeExcess(BigDecimal level, BigDecimal otherLevel)
    {
        return level == null || otherLevel == null ? null : level.subtract(otherLevel).max(ZERO);
    }

    // As in SQL, null terms are skipped
    private BigDecimal sum(Function<NavigableMap<LocalDateTime, BigDecimal>, BigDecimal> term)
    {
        return levelsByUser.stream().map(term).filter(Objects::nonNull).reduce(ZERO, BigDecimal::add);
    }
}
