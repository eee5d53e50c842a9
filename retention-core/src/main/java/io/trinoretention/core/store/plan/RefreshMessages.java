package io.trinoretention.core.store.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

import static io.trinoretention.core.SqlText.formatNumber;
import static java.util.stream.Collectors.joining;

/**
 * Formats partitions, and the commands that act on them, for refusals and reports.
 */
public record RefreshMessages(RefreshRequest request)
{
    private static final int MAX_LISTED_PARTITIONS = 10;
    private static final int MAX_LISTED_RANGES = 20;
    private static final Pattern SHELL_WORD = Pattern.compile("[\\w.,:+-]+");

    public String formatName(PartitionChange change)
    {
        return ReloadRange.cover(List.of(change.partitionId()), request.hasTableFlag()).get(0).toString();
    }

    public String formatPartitions(List<PartitionChange> changes)
    {
        String listed = changes.stream()
                .limit(MAX_LISTED_PARTITIONS)
                .map(this::formatPartition)
                .collect(joining(", "));
        int unlistedCount = changes.size() - MAX_LISTED_PARTITIONS;
        return unlistedCount > 0 ? "%s and %s more".formatted(listed, formatNumber(unlistedCount)) : listed;
    }

    /**
     * Returns the command that reloads some partitions, besides those that this run was asked to.
     */
    public String formatReloadCommand(List<PartitionChange> changes, boolean repeatsRequest)
    {
        List<ReloadRange> ranges = new ArrayList<>(repeatsRequest ? request.reloads() : List.of());
        ranges.addAll(ReloadRange.cover(changes.stream().map(PartitionChange::partitionId).toList(), request.hasTableFlag()));
        String argument = ranges.size() > MAX_LISTED_RANGES
                ? "followed by the days that the view pending lists"
                : ranges.stream().map(ReloadRange::toString).collect(joining(","));
        return "bin/refresh %s --reload %s".formatted(quoteForShell(request.commandArgument()), argument);
    }

    private String formatPartition(PartitionChange change)
    {
        String stored = change.isImported() ? "imported" : formatNumber(change.getStoredRowCount()) + " stored";
        return "%s (%s, %s in the source)".formatted(formatName(change), stored, formatNumber(change.sourceRowCount()));
    }

    private static String quoteForShell(String word)
    {
        return SHELL_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
