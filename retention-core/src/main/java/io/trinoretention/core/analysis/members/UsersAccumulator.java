package io.trinoretention.core.analysis.members;

import io.trinoretention.core.analysis.AnalysisAccumulator;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.collection.AmountList;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.collection.TimeBucketSet;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.scan.UserEvents;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.ObservationBounds;

/**
 * Writes one row per user during the scan, and retains no state across users.
 */
final class UsersAccumulator
        implements AnalysisAccumulator
{
    private final UsersSpec spec;
    private final long lastDay;
    private final TimeBucketSet days = new TimeBucketSet();
    private final AmountList amounts = new AmountList();
    private final MutableDecimal128 total = new MutableDecimal128();

    UsersAccumulator(UsersSpec spec, ObservationBounds bounds)
    {
        this.spec = spec;
        this.lastDay = BucketUnit.DAY.toBucket(bounds.lastSecond());
    }

    @Override
    public boolean addUser(UserEvents user, WorkBudget budget, RowWriter rows)
    {
        if (rows.isFull()) {
            return false;
        }
        days.clear();
        user.addActiveDaysTo(days);
        int dayCount = days.sortUpTo(lastDay);
        budget.consume(dayCount);
        if (dayCount == 0) {
            return true;
        }
        int recentDayCount = 0;
        while (recentDayCount < dayCount && days.get(dayCount - 1 - recentDayCount) > lastDay - UsersSpec.RECENT_DAY_COUNT) {
            recentDayCount++;
        }
        rows.writeKey(user.getKeyHigh(), user.getKeyLow());
        rows.writeSegment(user.getSegment(spec.segmentValue()));
        if (user.hasStart()) {
            rows.writeLong(BucketUnit.DAY.toBucket(user.getFirstStartSecond()));
        }
        else {
            rows.writeNull();
        }
        rows.writeLong(days.get(dayCount - 1))
                .writeLong(dayCount)
                .writeLong(recentDayCount);
        if (spec.hasAmounts()) {
            user.readAmounts(amounts, BucketUnit.DAY, BucketUnit.DAY.getLastSecond(lastDay));
            total.clear();
            for (int entry = 0; entry < amounts.size(); entry++) {
                amounts.addTo(total, entry);
            }
            rows.writeAmount(total.checkPrecision());
        }
        rows.endRow();
        return true;
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return days.getRetainedSizeInBytes() + amounts.getRetainedSizeInBytes();
    }
}
