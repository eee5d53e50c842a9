package io.trinoretention.core.execution;

/**
 * What the author of a query can reduce when a call exceeds the memory limit.
 */
public enum MemoryAdvice
{
    UNSHARDED_CALL("Count by shard, with retention_by_shard, growth_by_shard or members_by_shard, or use fewer segments and offsets"),
    // The live views of a declared source make the same calls as a user does
    GENERAL("Use fewer segments and offsets (segment_by and max_offset in a call; segments, max_days, max_weeks and max_months in a declared source), " +
            "or more shards"),
    REFRESH("Declare the source with fewer segment values, with a lower max_days, max_weeks or max_months, or with more shards");

    private final String text;

    MemoryAdvice(String text)
    {
        this.text = text;
    }

    public String getText()
    {
        return text;
    }
}
