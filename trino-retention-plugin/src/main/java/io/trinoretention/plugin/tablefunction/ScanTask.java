package io.trinoretention.plugin.tablefunction;

import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.scan.ScanInput;
import io.trinoretention.core.scan.SegmentDictionary;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

/**
 * Collects the scan inputs from the pages of a source, and then runs an execution over them.
 */
final class ScanTask
        implements PartitionTask
{
    interface ExecutionFactory
    {
        /**
         * Creates the work that writes the rows of the partition.
         *
         * @param partitionValue the value of {@link AnalyzedInvocation#partitionValueChannel}; empty if there is none or it is NULL
         */
        ResumableWork<? super PageRowWriter> createExecution(List<ScanInput> inputs, SegmentDictionary segments, OptionalLong partitionValue);
    }

    private enum Phase
    {
        AWAITING_FIRST_PAGE,
        READING_PAGES,
        BUILDING_INPUTS,
        EXECUTING,
    }

    private final AnalyzedInvocation invocation;
    private final SegmentReader segmentReader;
    private final ExecutionFactory executionFactory;

    private Phase phase = Phase.AWAITING_FIRST_PAGE;
    // Released before EXECUTING, so that the execution can free the inputs after its scan
    private SourcePageReader pageReader;
    private OptionalLong partitionValue = OptionalLong.empty();
    private ResumableWork<? super PageRowWriter> execution = ResumableWork.empty();

    ScanTask(AnalyzedInvocation invocation, Context context, ExecutionFactory executionFactory)
    {
        this.invocation = requireNonNull(invocation, "invocation is null");
        this.segmentReader = new SegmentReader(invocation.layout().segments(), invocation.inputTypes(), context);
        this.pageReader = new SourcePageReader(invocation.layout(), invocation.inputTypes(), invocation.spec(), segmentReader, context.limits());
        this.executionFactory = requireNonNull(executionFactory, "executionFactory is null");
    }

    @Override
    public SegmentReader getSegmentReader()
    {
        return segmentReader;
    }

    @Override
    public void addInput(Page page)
    {
        if (phase == Phase.AWAITING_FIRST_PAGE) {
            invocation.partitionValueChannel().ifPresent(channel -> readPartitionValue(page, channel));
            phase = Phase.READING_PAGES;
        }
        checkState(phase == Phase.READING_PAGES, "Cannot add input in phase %s", phase);
        pageReader.readPage(page);
    }

    @Override
    public boolean advance(WorkBudget budget, PageRowWriter rows)
    {
        if (phase != Phase.EXECUTING) {
            phase = Phase.BUILDING_INPUTS;
            List<ScanInput> inputs = new ArrayList<>();
            if (!pageReader.getCollector().advance(budget, inputs)) {
                return false;
            }
            pageReader = null;
            execution = executionFactory.createExecution(inputs, segmentReader.getDictionary(), partitionValue);
            phase = Phase.EXECUTING;
        }
        return execution.advance(budget, rows);
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return phase == Phase.EXECUTING ? execution.getRetainedSizeInBytes() : pageReader.getCollector().getRetainedSizeInBytes();
    }

    private void readPartitionValue(Page page, int channel)
    {
        Block block = page.getBlock(channel);
        if (!block.isNull(0)) {
            partitionValue = OptionalLong.of(invocation.inputTypes().get(channel).getLong(block, 0));
        }
    }
}
