package io.trinoretention.core.analysis.growth;

import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.schema.ResultColumn;

import java.util.List;

/**
 * Classifies the changes of a user's level from one period to the next, and writes their sums.
 */
final class RevenueBridge
{
    static final int PERIODS_PER_YEAR = 12;

    static final List<ResultColumn> BRIDGE_COLUMNS = List.of(
            createColumn("opening_amount", "The sum of the levels in the period before. A level is a user's sum in a period, or 0 if that is not positive"),
            createColumn("new_amount", "The sum of the users' first levels above 0"),
            createColumn("reactivated_amount", "The sum of later levels above 0 that follow a level of 0"),
            createColumn("expansion_amount", "The sum of the rises between two levels above 0"),
            createColumn("contraction_amount", "The sum of the falls between two levels above 0"),
            createColumn("churned_amount", "The sum of the levels before, of the users who are now at 0"),
            createColumn("closing_amount", "The sum of the levels in this period"));
    static final List<ResultColumn> YEAR_COLUMNS = List.of(
            createColumn("year_ago_amount", "The sum of the levels 12 months earlier"),
            createColumn("year_net_amount", "The sum of the levels now, of the users who had one then. Over year_ago_amount, it is net revenue retention"),
            createColumn("year_kept_amount", "The sum of the smaller of each user's two levels. Over year_ago_amount, it is gross revenue retention"));

    private static final List<BridgeCounter> PERIOD_COUNTERS = List.of(
            BridgeCounter.NEW,
            BridgeCounter.REACTIVATED,
            BridgeCounter.EXPANSION,
            BridgeCounter.CONTRACTION,
            BridgeCounter.CHURNED,
            BridgeCounter.CLOSING);

    private final int baseCounter;
    private final boolean comparesYears;
    private final long floorPeriod;

    private final MutableDecimal128 level = new MutableDecimal128();
    private final MutableDecimal128 earlierLevel = new MutableDecimal128();

    /**
     * @param baseCounter the index of the first counter that the bridge may use
     * @param floorPeriod no row reads the counters of this or an earlier period
     */
    RevenueBridge(int baseCounter, boolean comparesYears, long floorPeriod)
    {
        this.baseCounter = baseCounter;
        this.comparesYears = comparesYears;
        this.floorPeriod = floorPeriod;
    }

    int getEndCounter()
    {
        return baseCounter + (comparesYears ? BridgeCounter.YEAR_KEPT : BridgeCounter.CLOSING).getEndCounter();
    }

    /**
     * Requires that {@code counters} include the period after the last level.
     */
    void addLevels(LevelList levels, PeriodCounters counters)
    {
        for (int index = 0; index < levels.size(); index++) {
            long period = levels.getPeriod(index);
            levels.readLevel(index, level);
            addAmount(counters, period, BridgeCounter.CLOSING, level);
            if (index + 1 == levels.size() || levels.getPeriod(index + 1) > period + 1) {
                addAmount(counters, period + 1, BridgeCounter.CHURNED, level);
            }
            if (index == 0) {
                addAmount(counters, period, BridgeCounter.NEW, level);
            }
            else if (levels.getPeriod(index - 1) < period - 1) {
                addAmount(counters, period, BridgeCounter.REACTIVATED, level);
            }
            else {
                levels.readLevel(index - 1, earlierLevel);
                addLevelChange(counters, period);
            }
        }
        if (comparesYears) {
            addYearComparisons(levels, counters);
        }
    }

    void writeBridgeColumns(PeriodCounters counters, long period, RowWriter rows)
    {
        writeSum(counters, period - 1, BridgeCounter.CLOSING, rows);
        PERIOD_COUNTERS.forEach(counter -> writeSum(counters, period, counter, rows));
    }

    void writeYearColumns(PeriodCounters counters, long period, RowWriter rows)
    {
        writeSum(counters, period - PERIODS_PER_YEAR, BridgeCounter.CLOSING, rows);
        writeSum(counters, period, BridgeCounter.YEAR_NET, rows);
        writeSum(counters, period, BridgeCounter.YEAR_KEPT, rows);
    }

    // Overwrites level with the absolute difference from earlierLevel
    private void addLevelChange(PeriodCounters counters, long period)
    {
        earlierLevel.negate();
        level.add(earlierLevel);
        if (level.isPositive()) {
            addAmount(counters, period, BridgeCounter.EXPANSION, level);
        }
        else if (!level.isZero()) {
            level.negate();
            addAmount(counters, period, BridgeCounter.CONTRACTION, level);
        }
    }

    private void addYearComparisons(LevelList levels, PeriodCounters counters)
    {
        int earlierIndex = 0;
        for (int index = 1; index < levels.size(); index++) {
            long period = levels.getPeriod(index);
            while (levels.getPeriod(earlierIndex) < period - PERIODS_PER_YEAR) {
                earlierIndex++;
            }
            if (levels.getPeriod(earlierIndex) == period - PERIODS_PER_YEAR) {
                levels.readLevel(index, level);
                levels.readLevel(earlierIndex, earlierLevel);
                addAmount(counters, period, BridgeCounter.YEAR_NET, level);
                addAmount(counters, period, BridgeCounter.YEAR_KEPT, level.isLessThan(earlierLevel) ? level : earlierLevel);
            }
        }
    }

    private void addAmount(PeriodCounters counters, long period, BridgeCounter counter, MutableDecimal128 amount)
    {
        if (period > floorPeriod) {
            counter.add(counters, period, baseCounter, amount);
        }
    }

    private void writeSum(PeriodCounters counters, long period, BridgeCounter counter, RowWriter rows)
    {
        counter.read(counters, period, baseCounter, level);
        rows.writeAmount(level);
    }

    private static ResultColumn createColumn(String name, String comment)
    {
        return new ResultColumn(name, ResultColumn.Type.AMOUNT, comment);
    }
}
