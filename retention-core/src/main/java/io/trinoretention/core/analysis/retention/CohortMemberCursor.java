package io.trinoretention.core.analysis.retention;

import com.carrotsearch.hppc.LongArrayList;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.collection.AmountList;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.collection.TimeBucketSet;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.scan.UserEvents;
import io.trinoretention.core.time.BucketUnit;

/**
 * A cursor over the anchors of one user, each of which is a membership in one cohort. The instance is reused for every user.
 */
public final class CohortMemberCursor
{
    // The number of returns that the iteration skips at once while they are in the same cell
    private static final int SKIP_DISTANCE = 256;
    private static final int DAYS_PER_WEEK = 7;
    private static final long WORK_UNITS_PER_WORD = 32;
    private static final long WORK_UNITS_PER_AMOUNT = 4;

    private final RetentionSpec spec;
    private final OffsetCalculator offsetCalculator;
    private final BucketUnit unit;
    private final long lastBucket;
    // 1 or 7 if the bitmap fast path applies, and otherwise 0
    private final int bucketsPerCell;
    private final boolean needsAllReturns;
    private final MutableDecimal128 minAmount = new MutableDecimal128();

    private final AnchorFinder anchors;
    // Null without a behavior
    private final BehaviorEvaluator behaviorEvaluator;
    private final TimeBucketSet buckets = new TimeBucketSet();
    private final AmountList amounts = new AmountList();
    private final ReturnOffsetBitmap returns;
    private final MutableDecimal128 sum = new MutableDecimal128();
    private final MutableDecimal128 initialAmount = new MutableDecimal128();
    private final MutableDecimal128 keptBaseline = new MutableDecimal128();
    private final MutableDecimal128 keptDifference = new MutableDecimal128();

    private int anchorCount;
    private int nextAnchorIndex;
    private long anchorSecond;
    // Returns are sorted lazily, since the bitmap fast path does not need them sorted
    private boolean returnsSorted;
    private int returnCount;
    // The first return and the first amount that are not before the anchor
    private int firstReturnIndex;
    private int firstAmountIndex;

    /**
     * @param listsReturns whether {@link #addReturnDaysTo} will be called
     */
    public CohortMemberCursor(RetentionSpec spec, OffsetCalculator offsetCalculator, boolean listsReturns)
    {
        this.spec = spec;
        this.offsetCalculator = offsetCalculator;
        this.unit = spec.getBucketUnit();
        this.lastBucket = unit.toBucket(offsetCalculator.getLastSecond());
        long maxBucketsPerPeriod = unit.toBucket(spec.granularity().getMaxSeconds());
        boolean hasUniformCells = (maxBucketsPerPeriod == 1 || maxBucketsPerPeriod == DAYS_PER_WEEK) && spec.brackets().isEmpty();
        this.bucketsPerCell = hasUniformCells && spec.minAmount().isEmpty() ? (int) maxBucketsPerPeriod : 0;
        // otherwise the first return after the last cell represents all later ones
        this.needsAllReturns = listsReturns || (spec.minAmount().isPresent() && spec.mode() == RetentionMode.ON_OR_AFTER);
        this.anchors = new AnchorFinder(spec, offsetCalculator);
        this.behaviorEvaluator = spec.behavior().map(BehaviorEvaluator::new).orElse(null);
        this.returns = new ReturnOffsetBitmap(offsetCalculator.getCellCount());
        spec.minAmount().ifPresent(minAmount::setDecimal);
    }

    /**
     * Advances to the next anchor of {@code user}. A different user may be passed only after this method has returned false.
     */
    public boolean next(UserEvents user)
    {
        if (nextAnchorIndex == 0) {
            loadUser(user);
        }
        if (nextAnchorIndex == anchorCount) {
            nextAnchorIndex = 0;
            return false;
        }
        anchorSecond = anchors.getSecond(nextAnchorIndex++);
        while (firstAmountIndex < amounts.size() && amounts.getSecond(firstAmountIndex) < anchorSecond) {
            firstAmountIndex++;
        }
        return true;
    }

    public long getAnchorSecond()
    {
        return anchorSecond;
    }

    public int getSegment()
    {
        return anchors.getSegment(nextAnchorIndex - 1);
    }

    /**
     * Writes the segment columns, and {@code did_behavior} if the spec has a behavior.
     */
    public void writeGroupColumns(RowWriter rows)
    {
        rows.writeSegment(getSegment());
        if (behaviorEvaluator != null) {
            boolean isWindowOver = spec.behavior().orElseThrow().getLastDay(anchorSecond) < offsetCalculator.getFirstOpenDay();
            MemberGroups.writeDidBehavior(didBehavior(), isWindowOver, rows);
        }
    }

    boolean didBehavior()
    {
        return behaviorEvaluator.evaluate(anchorSecond);
    }

    /**
     * Marks the cells in which this member is retained.
     */
    public void markRetainedCells(RetainedCellConsumer cells, WorkBudget budget)
    {
        returns.clear();
        if (bucketsPerCell > 0 && !returnsSorted && buckets.isWindowUpTo(lastBucket)) {
            setReturnsFromWindow();
        }
        else {
            setReturnsFromList(budget);
        }
        budget.consume(returns.getWordCount() * WORK_UNITS_PER_WORD);
        spec.mode().markRetainedCells(returns, cells);
    }

    /**
     * Adds the distinct days of all returns at or after the anchor.
     */
    public void addReturnDaysTo(LongArrayList days)
    {
        sortReturns();
        for (int i = firstReturnIndex; i < returnCount; i++) {
            long day = BucketUnit.DAY.toBucket(getReturnSecond(i));
            if (days.isEmpty() || days.get(days.size() - 1) != day) {
                days.add(day);
            }
        }
    }

    /**
     * Returns the sum of all amounts at or after the anchor. The result is valid until the next call.
     */
    public MutableDecimal128 sumAmounts(WorkBudget budget)
    {
        sum.clear();
        for (int entry = firstAmountIndex; entry < amounts.size(); entry++) {
            amounts.addTo(sum, entry);
        }
        budget.consume(amounts.size());
        return sum;
    }

    public long getRetainedSizeInBytes()
    {
        long behaviorBytes = behaviorEvaluator == null ? 0 : behaviorEvaluator.getRetainedSizeInBytes();
        return behaviorBytes + anchors.getRetainedSizeInBytes() + buckets.getRetainedSizeInBytes() + amounts.getRetainedSizeInBytes();
    }

    void addAmountsTo(CohortCounters counters, WorkBudget budget)
    {
        initialAmount.clear();
        keptBaseline.clear();
        int entry = firstAmountIndex;
        int cell = getCellOfAmount(entry);
        while (cell < offsetCalculator.getCellCount()) {
            int currentCell = cell;
            sum.clear();
            for (; cell == currentCell; cell = getCellOfAmount(++entry)) {
                amounts.addTo(sum, entry);
            }
            if (currentCell == 0) {
                initialAmount.set(sum);
                if (!sum.isPositive()) {
                    keptBaseline.set(sum);
                }
                counters.addAmount(0, sum, keptBaseline);
            }
            else {
                keptDifference.set(keptBaseline);
                keptDifference.negate();
                keptDifference.add(sum.isLessThan(initialAmount) ? sum : initialAmount);
                counters.addAmount(currentCell, sum, keptDifference);
            }
        }
        budget.consume(WORK_UNITS_PER_AMOUNT * (entry - firstAmountIndex));
    }

    private void loadUser(UserEvents user)
    {
        anchorCount = anchors.findAnchors(user);
        if (anchorCount == 0) {
            return;
        }
        buckets.clear();
        long lastReturnSecond = needsAllReturns
                ? offsetCalculator.getLastSecond()
                : offsetCalculator.getMaxRelevantSecond(anchors.getSecond(anchorCount - 1));
        user.addReturnsTo(buckets, unit, lastReturnSecond);
        returnsSorted = false;
        firstReturnIndex = 0;
        firstAmountIndex = 0;
        if (behaviorEvaluator != null) {
            behaviorEvaluator.loadUser(user);
        }
        if (spec.hasAmounts()) {
            user.readAmounts(amounts, unit, offsetCalculator.getLastSecond());
        }
    }

    // The fast path: if a cell is one bucket or one week, the cell bits are derived from the bucket bits, 64 at a time
    private void setReturnsFromWindow()
    {
        long anchorBucket = unit.toBucket(anchorSecond);
        if (buckets.getLastWindowBucket() < anchorBucket) {
            return;
        }
        long origin = bucketsPerCell == 1 ? anchorBucket : unit.toBucket(offsetCalculator.getOriginSecond(anchorSecond));
        long lastOffset = bucketsPerCell == 1 ? buckets.getLastWindowBucket() - origin : (buckets.getLastWindowBucket() - origin) / DAYS_PER_WEEK;
        int cellCount = (int) Math.min(lastOffset + 1, offsetCalculator.getCellCount());
        int cell = 0;
        for (; cell < cellCount - Long.SIZE; cell += Long.SIZE) {
            returns.addWord(getCellBits(origin + (long) cell * bucketsPerCell, anchorBucket));
        }
        // the shift distance is taken modulo 64, so the mask keeps the bits of the remaining cells
        returns.addWord(getCellBits(origin + (long) cell * bucketsPerCell, anchorBucket) & (-1L >>> -cellCount));
        if (spec.mode() != RetentionMode.ON && lastOffset >= offsetCalculator.getCellCount()) {
            returns.add(offsetCalculator.getCellCount());
        }
    }

    private long getCellBits(long bucket, long anchorBucket)
    {
        return bucketsPerCell == 1 ? buckets.getBitsFrom(bucket) : buckets.getWeekBitsFrom(bucket, anchorBucket);
    }

    private void setReturnsFromList(WorkBudget budget)
    {
        sortReturns();
        if (spec.minAmount().isPresent()) {
            setReturnsWithMinAmount(budget);
            return;
        }
        int cell = 0;
        for (int i = firstReturnIndex; i < returnCount && cell < offsetCalculator.getCellCount(); i++) {
            cell = offsetCalculator.getCell(anchorSecond, getReturnSecond(i));
            returns.add(cell);
            // with second resolution, one cell can contain millions of returns
            while (i + SKIP_DISTANCE < returnCount && offsetCalculator.getCell(anchorSecond, getReturnSecond(i + SKIP_DISTANCE)) == cell) {
                i += SKIP_DISTANCE;
            }
        }
        budget.consume(returnCount - firstReturnIndex);
    }

    private void setReturnsWithMinAmount(WorkBudget budget)
    {
        int entry = firstAmountIndex;
        long previousOffset = -1;
        for (int i = firstReturnIndex; i < returnCount; i++) {
            long offset = offsetCalculator.getOffset(anchorSecond, getReturnSecond(i));
            if (offset == previousOffset) {
                continue;
            }
            previousOffset = offset;
            sum.clear();
            for (; getOffsetOfAmount(entry) <= offset; entry++) {
                if (getOffsetOfAmount(entry) == offset) {
                    amounts.addTo(sum, entry);
                }
            }
            boolean reachesMinAmount = !sum.isLessThan(minAmount);
            if (reachesMinAmount) {
                returns.add(offsetCalculator.getCell(offset));
            }
            if (offset > spec.maxOffset() && (reachesMinAmount || spec.mode() != RetentionMode.ON_OR_AFTER)) {
                break;
            }
        }
        budget.consume(returnCount - firstReturnIndex + entry - firstAmountIndex);
    }

    private void sortReturns()
    {
        if (!returnsSorted) {
            returnsSorted = true;
            returnCount = buckets.sortUpTo(lastBucket);
        }
        while (firstReturnIndex < returnCount && getReturnSecond(firstReturnIndex) < anchorSecond) {
            firstReturnIndex++;
        }
    }

    private long getReturnSecond(int position)
    {
        return unit.getFirstSecond(buckets.get(position));
    }

    private long getOffsetOfAmount(int entry)
    {
        return entry < amounts.size() ? offsetCalculator.getOffset(anchorSecond, amounts.getSecond(entry)) : Long.MAX_VALUE;
    }

    private int getCellOfAmount(int entry)
    {
        return offsetCalculator.getCell(getOffsetOfAmount(entry));
    }
}
