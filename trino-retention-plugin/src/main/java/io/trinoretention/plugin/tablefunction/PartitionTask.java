package io.trinoretention.plugin.tablefunction;

import io.trino.spi.Page;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.MemoryAdvice;
import io.trinoretention.core.execution.ResumableWork;

import java.time.ZonedDateTime;
import java.util.List;

/**
 * The work of a table function on one partition. It receives all pages before its first step. Its retained size excludes the segment reader.
 */
public interface PartitionTask
        extends ResumableWork<PageRowWriter>
{
    /**
     * The table function handle, which Trino sends to the workers as JSON.
     */
    interface Handle
            extends ConnectorTableFunctionHandle
    {
        List<Type> resultTypes();

        PartitionTask createTask(Context context);

        default MemoryAdvice getMemoryAdvice()
        {
            return MemoryAdvice.GENERAL;
        }
    }

    /**
     * The node and query properties that a task needs.
     *
     * @param now the start of the query, in the session's time zone
     */
    record Context(ExecutionLimits limits, ZonedDateTime now, String userName, TypeOperators operators) {}

    SegmentReader getSegmentReader();

    void addInput(Page page);
}
