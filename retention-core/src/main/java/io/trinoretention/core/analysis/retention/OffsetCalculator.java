package io.trinoretention.core.analysis.retention;

import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.time.Alignment;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.Granularity;
import io.trinoretention.core.time.ObservationBounds;
import io.trinoretention.core.time.PeriodCalendar;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Maps times to cohorts, offsets and cells. A cell is one result row of a cohort: a single offset, or a bracket of offsets.
 */
public final class OffsetCalculator
{
    private final PeriodCalendar cohortCalendar;
    private final PeriodCalendar offsetCalendar;
    private final Alignment alignment;
    private final BucketUnit unit;
    private final ObservationBounds bounds;
    private final boolean hourlyCohorts;
    private final long maxSpanSeconds;
    // The last element of each array represents all offsets after max_offset
    private final int[] firstOffsets;
    private final int[] cellsByOffset;

    public OffsetCalculator(RetentionSpec spec, ObservationBounds bounds)
    {
        this.cohortCalendar = new PeriodCalendar(spec.cohortGranularity(), spec.weekStart().getDayOfWeek());
        this.offsetCalendar = new PeriodCalendar(spec.granularity(), spec.weekStart().getDayOfWeek());
        this.alignment = spec.alignment();
        this.unit = spec.getBucketUnit();
        this.bounds = bounds;
        this.hourlyCohorts = spec.cohortGranularity() == Granularity.HOUR;
        int offsetCount = spec.maxOffset() + 1;
        maxSpanSeconds = offsetCount * spec.granularity().getMaxSeconds();
        firstOffsets = spec.brackets().isEmpty()
                ? IntStream.rangeClosed(0, offsetCount).toArray()
                : IntStream.concat(IntStream.of(0, offsetCount), spec.brackets().stream().mapToInt(Integer::intValue)).sorted().toArray();
        cellsByOffset = new int[offsetCount + 1];
        for (int cell = 0; cell < firstOffsets.length; cell++) {
            int endOffset = cell < getCellCount() ? firstOffsets[cell + 1] : cellsByOffset.length;
            Arrays.fill(cellsByOffset, firstOffsets[cell], endOffset, cell);
        }
    }

    public long getCohort(long second)
    {
        return cohortCalendar.getPeriodOfSecond(second);
    }

    public void writeCohort(long cohort, RowWriter rows)
    {
        if (hourlyCohorts) {
            rows.writeTimestamp(cohortCalendar.getFirstSecond(cohort));
        }
        else {
            rows.writeLong(cohortCalendar.getFirstDay(cohort));
        }
    }

    public int getCellCount()
    {
        return firstOffsets.length - 1;
    }

    public int getFirstOffset(int cell)
    {
        return firstOffsets[cell];
    }

    /**
     * Returns the number of cells that have started for a member anchored at the start of {@code cohort}.
     */
    public int getStartedCellCount(long cohort)
    {
        int lastStartedCell = getCell(cohortCalendar.getFirstSecond(cohort), unit.truncate(bounds.lastSecond()));
        return Math.min(lastStartedCell + 1, getCellCount());
    }

    /**
     * Returns the number of cells that are complete for a member anchored at the end of {@code cohort}.
     */
    int getCompleteCellCount(long cohort)
    {
        long lastAnchor = unit.truncate(cohortCalendar.getLastSecond(cohort));
        return bounds.firstOpenSecond() < lastAnchor ? 0 : getCell(lastAnchor, bounds.firstOpenSecond());
    }

    boolean hasStarted(long cohort)
    {
        return cohort <= getCohort(bounds.lastSecond()) && cohort >= getCohort(BucketUnit.DAY.getFirstSecond(Integer.MIN_VALUE));
    }

    long getLastSecond()
    {
        return bounds.lastSecond();
    }

    long getFirstOpenDay()
    {
        return BucketUnit.DAY.toBucket(bounds.firstOpenSecond());
    }

    int getLastOffset(int cell)
    {
        return firstOffsets[cell + 1] - 1;
    }

    /**
     * Returns the first second of offset 0 for {@code anchorSecond}.
     */
    long getOriginSecond(long anchorSecond)
    {
        return alignment == Alignment.CALENDAR ? offsetCalendar.getFirstSecond(offsetCalendar.getPeriodOfSecond(anchorSecond)) : anchorSecond;
    }

    long getOffset(long anchorSecond, long second)
    {
        return alignment.computeOffset(offsetCalendar, anchorSecond, second);
    }

    /**
     * Returns the cell of {@code offset}, or {@link #getCellCount} if it is after max_offset.
     */
    int getCell(long offset)
    {
        return cellsByOffset[(int) Math.min(offset, cellsByOffset.length - 1)];
    }

    int getCell(long anchorSecond, long second)
    {
        return getCell(getOffset(anchorSecond, second));
    }

    /**
     * Returns a second after which every time is past the last cell for {@code anchorSecond}.
     */
    long getMaxRelevantSecond(long anchorSecond)
    {
        return anchorSecond + maxSpanSeconds;
    }
}
