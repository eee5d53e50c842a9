package io.trinoretention.core.execution;

import io.trinoretention.core.SqlText;

import static io.trinoretention.core.RetentionException.limitExceeded;

/**
 * The resource limits of one invocation.
 */
public record ExecutionLimits(long maxCells, int maxSegments, long maxBytes, MemoryAdvice memoryAdvice)
{
    public static final long DEFAULT_MAX_CELLS = 10_000_000;
    public static final int DEFAULT_MAX_SEGMENTS = 100_000;

    public ExecutionLimits(long maxCells, int maxSegments, long maxBytes)
    {
        this(maxCells, maxSegments, maxBytes, MemoryAdvice.GENERAL);
    }

    /**
     * For declared sources, whose refresh must not fail permanently as their history grows. The memory limit still applies.
     */
    public ExecutionLimits withoutCellLimit()
    {
        return new ExecutionLimits(Long.MAX_VALUE, maxSegments, maxBytes, memoryAdvice);
    }

    public ExecutionLimits withMemoryAdvice(MemoryAdvice advice)
    {
        return new ExecutionLimits(maxCells, maxSegments, maxBytes, advice);
    }

    public void checkMemory(long bytes)
    {
        if (bytes > maxBytes) {
            throw limitExceeded("This call needs more than %s on one node, and retention.max-memory-per-node allows %s, so a retry will fail too. %s"
                    .formatted(SqlText.formatDataSize(bytes), SqlText.formatDataSize(maxBytes), memoryAdvice.getText()));
        }
    }
}
