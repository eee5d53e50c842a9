package io.trinoretention.benchmark;

/**
 * The measurements of one query. All but {@code seconds} come from Trino, and are zero for another engine.
 */
record Timing(BenchmarkQuery query, double seconds, double cpuSeconds, long peakBytes, long bytesRead)
{
    Timing(BenchmarkQuery query, double seconds, long peakBytes, long bytesRead)
    {
        this(query, seconds, 0, peakBytes, bytesRead);
    }
}
