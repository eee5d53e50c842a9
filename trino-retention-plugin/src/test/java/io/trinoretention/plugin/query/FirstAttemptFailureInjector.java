package io.trinoretention.plugin.query;

import io.airlift.units.Duration;
import io.trino.execution.FailureInjector;
import io.trino.spi.ErrorType;

import java.util.Optional;

/**
 * Fails the first attempt of every task of a query that has {@link #TRACE_TOKEN}. The output stage is excluded, since Trino cannot retry it in a write.
 */
final class FirstAttemptFailureInjector
        implements FailureInjector
{
    static final String TRACE_TOKEN = "first attempts fail";

    @Override
    public Optional<InjectedFailure> getInjectedFailure(String traceToken, int stageId, int partitionId, int attemptId)
    {
        return Optional.of(new InjectedFailure(InjectedFailureType.TASK_FAILURE, Optional.of(ErrorType.INTERNAL_ERROR)))
                .filter(_ -> traceToken.equals(TRACE_TOKEN) && attemptId == 0 && stageId > 0);
    }

    @Override
    public void injectTaskFailure(String traceToken, int stageId, int partitionId, int attemptId, InjectedFailureType type, Optional<ErrorType> errorType)
    {
        throw new UnsupportedOperationException();
    }

    @Override
    public Duration getRequestTimeout()
    {
        return Duration.ZERO;
    }
}
