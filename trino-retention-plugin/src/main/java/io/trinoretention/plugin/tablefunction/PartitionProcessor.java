package io.trinoretention.plugin.tablefunction;

import io.trino.spi.Page;
import io.trino.spi.function.table.TableFunctionDataProcessor;
import io.trino.spi.function.table.TableFunctionProcessorState;
import io.trino.spi.function.table.TableFunctionProcessorState.Blocked;
import io.trino.spi.function.table.TableFunctionProcessorState.Processed;
import io.trino.spi.type.Type;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.execution.MemoryBudget;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.plugin.error.RetentionErrorCode;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

import static com.google.common.base.Preconditions.checkState;
import static com.google.common.collect.Iterables.getOnlyElement;
import static java.util.Objects.requireNonNull;

/**
 * Runs one step of a {@link PartitionTask} in each call. Between steps only the lease references the task, so that the memory budget can evict it.
 */
final class PartitionProcessor
        implements TableFunctionDataProcessor
{
    private static final long RETRY_DELAY_MILLIS = 100;

    private enum Phase
    {
        CONSUMING_INPUT,
        PRODUCING_OUTPUT,
        FINISHED,
    }

    private final MemoryBudget.Lease<PartitionTask> lease;
    private final List<Type> resultTypes;
    private Phase phase = Phase.CONSUMING_INPUT;

    PartitionProcessor(MemoryBudget.Lease<PartitionTask> lease, List<Type> resultTypes)
    {
        this.lease = requireNonNull(lease, "lease is null");
        this.resultTypes = List.copyOf(resultTypes);
    }

    /**
     * Consumes one page, or runs one step of the task.
     *
     * @param input null after the last page
     */
    @Override
    public TableFunctionProcessorState process(List<Optional<Page>> input)
    {
        if (phase == Phase.FINISHED) {
            return TableFunctionProcessorState.Finished.FINISHED;
        }
        try {
            Optional<PartitionTask> task = lease.acquire();
            if (task.isEmpty()) {
                return Blocked.blocked(new CompletableFuture<Void>().completeOnTimeout(null, RETRY_DELAY_MILLIS, TimeUnit.MILLISECONDS));
            }
            return input == null ? produceOutput(task.orElseThrow()) : consumeInput(task.orElseThrow(), input);
        }
        catch (RuntimeException e) {
            lease.close();
            throw e instanceof RetentionException failure ? RetentionErrorCode.toTrinoException(failure) : e;
        }
    }

    private TableFunctionProcessorState consumeInput(PartitionTask task, List<Optional<Page>> input)
    {
        checkState(phase == Phase.CONSUMING_INPUT, "Cannot consume input in phase %s", phase);
        getOnlyElement(input).ifPresent(task::addInput);
        releaseLease(task);
        return Processed.usedInput();
    }

    private TableFunctionProcessorState produceOutput(PartitionTask task)
    {
        PageRowWriter rows = new PageRowWriter(resultTypes, task.getSegmentReader());
        if (task.advance(new WorkBudget(), rows)) {
            phase = Phase.FINISHED;
            lease.close();
        }
        else {
            phase = Phase.PRODUCING_OUTPUT;
            releaseLease(task);
        }
        // a completed future yields to the scheduler without output
        return rows.isEmpty() ? Blocked.blocked(CompletableFuture.completedFuture(null)) : Processed.produced(rows.buildPage());
    }

    private void releaseLease(PartitionTask task)
    {
        long segmentBytes = task.getSegmentReader().getDictionary().getRetainedSizeInBytes();
        lease.release(task.getRetainedSizeInBytes() + segmentBytes);
    }
}
