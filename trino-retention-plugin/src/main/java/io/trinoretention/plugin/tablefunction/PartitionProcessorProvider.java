package io.trinoretention.plugin.tablefunction;

import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.spi.function.table.TableFunctionDataProcessor;
import io.trino.spi.function.table.TableFunctionProcessorProvider;
import io.trino.spi.type.TypeOperators;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.MemoryBudget;

import java.time.ZonedDateTime;

import static java.util.Objects.requireNonNull;

public final class PartitionProcessorProvider
        implements TableFunctionProcessorProvider
{
    private final MemoryBudget memoryBudget;
    private final ExecutionLimits limits;
    private final TypeOperators operators;

    public PartitionProcessorProvider(MemoryBudget memoryBudget, ExecutionLimits limits, TypeOperators operators)
    {
        this.memoryBudget = requireNonNull(memoryBudget, "memoryBudget is null");
        this.limits = requireNonNull(limits, "limits is null");
        this.operators = requireNonNull(operators, "operators is null");
    }

    @Override
    public TableFunctionDataProcessor getDataProcessor(ConnectorSession session, ConnectorTableFunctionHandle functionHandle)
    {
        PartitionTask.Handle handle = (PartitionTask.Handle) functionHandle;
        ExecutionLimits callLimits = limits.withMemoryAdvice(handle.getMemoryAdvice());
        ZonedDateTime now = session.getStart().atZone(session.getTimeZoneKey().getZoneId());
        PartitionTask task = handle.createTask(new PartitionTask.Context(callLimits, now, session.getUser(), operators));
        return new PartitionProcessor(memoryBudget.createLease(session.getQueryId(), session.getStart(), task, callLimits), handle.resultTypes());
    }
}
