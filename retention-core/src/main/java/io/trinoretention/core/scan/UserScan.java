package io.trinoretention.core.scan;

import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.format.UserCursor;
import io.trinoretention.core.format.UserMerger;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueWriter;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A single pass over the users of all inputs, in key order.
 */
public final class UserScan
{
    private static final long WORK_UNITS_PER_CURSOR = 8;

    private final List<ScanInput> inputs;
    private final long inputBytes;
    private final UserMerger merger;
    private final UserEvents user;
    private final long lastSecond;

    // By input index
    private final Map<Integer, ValueWriter> deferredWriters = new TreeMap<>();
    private long deferredBytes;

    public UserScan(List<ScanInput> allInputs, SegmentDictionary segments, long lastSecond)
    {
        this.inputs = allInputs.stream().filter(input -> input.role() != EventRole.TIMES).toList();
        this.inputBytes = inputs.stream().mapToLong(ScanInput::getRetainedSizeInBytes).sum();
        this.merger = new UserMerger(inputs.stream().map(ScanInput::value).toList());
        this.user = new UserEvents(inputs, merger, segments);
        this.lastSecond = lastSecond;
    }

    public boolean next(WorkBudget budget)
    {
        if (!merger.next()) {
            return false;
        }
        user.load(lastSecond);
        budget.consume(WORK_UNITS_PER_CURSOR * merger.getCursorCount());
        return true;
    }

    public UserEvents getUser()
    {
        return user;
    }

    /**
     * Copies the current user into the inputs that {@link #finishDeferredInputs} returns.
     */
    public void deferCurrentUser()
    {
        for (int i = 0; i < merger.getCursorCount(); i++) {
            UserCursor cursor = merger.getCursor(i);
            ValueWriter writer = deferredWriters.computeIfAbsent(cursor.getValueIndex(), this::createDeferredWriter);
            deferredBytes -= writer.size();
            writer.copyUser(cursor);
            deferredBytes += writer.size();
        }
    }

    public List<ScanInput> finishDeferredInputs()
    {
        List<ScanInput> deferredInputs = new ArrayList<>();
        deferredWriters.forEach((inputIndex, writer) -> {
            UserSetValue value = writer.finish().orElseThrow();
            deferredInputs.add(inputs.get(inputIndex).withValue(value));
        });
        return deferredInputs;
    }

    public long getRetainedSizeInBytes()
    {
        // deferred users are held both in the writers' buffers and in the finished values
        return inputBytes + 2 * deferredBytes;
    }

    private ValueWriter createDeferredWriter(int inputIndex)
    {
        return new ValueWriter(inputs.get(inputIndex).value().getType(), ScanInputCollector.MAX_IN_MEMORY_VALUE_BYTES);
    }
}
