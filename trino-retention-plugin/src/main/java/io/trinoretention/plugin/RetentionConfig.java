package io.trinoretention.plugin;

import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;
import io.airlift.units.DataSize;
import io.airlift.units.MinDataSize;
import io.trinoretention.core.execution.ExecutionLimits;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;

import java.util.Optional;

/**
 * The limits of the table functions, whose memory Trino does not track, and the directory of declarations.
 */
@SuppressWarnings("UnnecessaryQualifier") // @Config is also a Guice qualifier, but is not used as one
public class RetentionConfig
{
    private long maxCells = ExecutionLimits.DEFAULT_MAX_CELLS;
    private int maxSegments = ExecutionLimits.DEFAULT_MAX_SEGMENTS;
    // With the budget's overcommit of one half, this is the 30% of the heap that Trino keeps free by default
    private DataSize maxMemoryPerNode = DataSize.ofBytes(Runtime.getRuntime().maxMemory() / 5);
    private String sourcesDir;

    public Optional<String> getSourcesDir()
    {
        return Optional.ofNullable(sourcesDir);
    }

    @Config("retention.sources-dir")
    @ConfigDescription("The coordinator's directory of declared sources. Default: retention/<catalog> under the server's working directory")
    public RetentionConfig setSourcesDir(String sourcesDir)
    {
        this.sourcesDir = sourcesDir;
        return this;
    }

    @Min(1)
    public long getMaxCells()
    {
        return maxCells;
    }

    @Config("retention.max-cells")
    @ConfigDescription("Most rows in the result of one call, or of one of its partitions")
    public RetentionConfig setMaxCells(long maxCells)
    {
        this.maxCells = maxCells;
        return this;
    }

    @Min(1)
    @Max(100_000_000)
    public int getMaxSegments()
    {
        return maxSegments;
    }

    @Config("retention.max-segments")
    @ConfigDescription("Most combinations of segment_by values in one call, or in one of its partitions")
    public RetentionConfig setMaxSegments(int maxSegments)
    {
        this.maxSegments = maxSegments;
        return this;
    }

    @NotNull
    @MinDataSize("1MB")
    public DataSize getMaxMemoryPerNode()
    {
        return maxMemoryPerNode;
    }

    @Config("retention.max-memory-per-node")
    @ConfigDescription("Most memory for one table function call, and the total on a node, in all catalogs, above which calls wait")
    public RetentionConfig setMaxMemoryPerNode(DataSize maxMemoryPerNode)
    {
        this.maxMemoryPerNode = maxMemoryPerNode;
        return this;
    }
}
