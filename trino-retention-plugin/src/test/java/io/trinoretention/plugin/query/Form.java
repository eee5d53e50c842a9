package io.trinoretention.plugin.query;

import java.util.ArrayList;
import java.util.List;

/**
 * The three forms of a call that must return the same rows for the same events.
 */
public enum Form
{
    EVENTS,
    ACTIVITY,
    SHARDS;

    private static final String SHARD = "retention_shard(user_id)";

    /**
     * Returns a call of {@code retention}, as a relation for {@code FROM}.
     *
     * @param events a query with user_id, event_time and any other columns that the call uses
     */
    public String formatCall(String events, boolean hasFlags, List<String> segments, String arguments)
    {
        return formatCall("retention", events, hasFlags, segments, arguments);
    }

    public String formatCall(String function, String events, boolean hasFlags, List<String> segments, String arguments)
    {
        return formatCall(function, events, hasFlags, segments, arguments, SHARD);
    }

    /**
     * Returns a call of {@code function}, whose activity form aggregates the events by {@code grouping}.
     */
    public String formatCall(String function, String events, boolean hasFlags, List<String> segments, String arguments, String grouping)
    {
        String allArguments = segments.isEmpty() ? arguments : "%s, segment_by => DESCRIPTOR(%s)".formatted(arguments, String.join(", ", segments));
        List<String> columns = new ArrayList<>(formatAggregates(hasFlags, arguments));
        List<String> groupingKeys = new ArrayList<>(List.of(this == SHARDS ? SHARD : grouping));
        boolean usesCounts = function.equals("predictors") || arguments.contains("behavior_event");
        if (usesCounts) {
            columns.add("retention_amounts(user_id, event_time, 1) AS event_counts");
        }
        if (usesCounts || arguments.contains("_events =>")) {
            columns.add("event_name");
            groupingKeys.add("event_name");
        }
        columns.addAll(segments);
        groupingKeys.addAll(segments);
        if (this == SHARDS) {
            columns.add(SHARD + " AS shard");
        }
        String aggregation = "SELECT %s FROM (%s) GROUP BY %s".formatted(String.join(", ", columns), events, String.join(", ", groupingKeys));
        if (this != SHARDS) {
            return "TABLE(retention.system.%s(source => TABLE(%s), %s))".formatted(function, this == EVENTS ? events : aggregation, allArguments);
        }
        String call = "TABLE(retention.system.%s_by_shard(source => TABLE(%s) PARTITION BY shard, %s))".formatted(function, aggregation, allArguments);
        if (function.equals("members")) {
            return "(SELECT * FROM TABLE(system.builtin.exclude_columns(TABLE(SELECT * FROM %s), DESCRIPTOR(shard))))".formatted(call);
        }
        return "TABLE(retention.system.merge_shards(TABLE(SELECT * FROM %s)))".formatted(call);
    }

    private static List<String> formatAggregates(boolean hasFlags, String arguments)
    {
        String resolution = arguments.matches("(?is).*(elapsed_time|'hour').*") ? ", 'second'" : "";
        String activity = "retention_activity(user_id, event_time%s)".formatted(resolution);
        List<String> aggregates = new ArrayList<>();
        if (hasFlags) {
            aggregates.add(activity + " FILTER (WHERE is_start) AS start_activity");
            aggregates.add(activity + " FILTER (WHERE is_return) AS return_activity");
        }
        else {
            aggregates.add(activity + " AS activity");
        }
        if (arguments.contains("DESCRIPTOR(amount)")) {
            aggregates.add("retention_amounts(user_id, event_time, amount%s) AS amount".formatted(resolution));
        }
        return aggregates;
    }
}
