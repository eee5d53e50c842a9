package io.trinoretention.plugin.view;

import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.sql.Sql;

/**
 * Builds the table argument of an analysis function, in the activity form.
 */
final class AnalysisInput
{
    private AnalysisInput() {}

    static Sql select(ResolvedSource source, SourceData data)
    {
        Sql activityColumns = source.hasRoles() ? Sql.of("start_activity, return_activity") : Sql.of("start_activity AS activity");
        Sql input = Sql.template(
                        """
                        SELECT shard${segments}, ${activity_columns}, amounts
                        FROM (
                            ${activity})
                        """)
                .bind("segments", Sql.withLeadingCommas(source.getSegmentAliases()))
                .bind("activity_columns", activityColumns)
                .bind("activity", data.selectActivity())
                .build();
        // with roles from names, the newest day is that of any name
        return source.getDeclaration().getEventRoles().isSpecified() ? addNewestDays(input, EventData.of(source, data)) : input;
    }

    /**
     * Adds the column {@code newest_days}, from which the functions take the newest event.
     */
    static Sql addNewestDays(Sql input, EventData events)
    {
        return Sql.template(
                        """
                        SELECT input.*, newest_days
                        FROM (
                            ${input}) AS input
                        CROSS JOIN (
                            ${summary})
                        """)
                .bind("input", input)
                .bind("summary", events.selectSummary())
                .build();
    }

    /**
     * Adds the column {@code newest_day}, which a single shard cannot determine.
     */
    static Sql selectWithNewestDay(ResolvedSource source, SourceData data, Sql newestDay)
    {
        return Sql.template(
                        """
                        SELECT *, (
                            ${newest_day}) AS newest_day
                        FROM (
                            ${input})
                        """)
                .bind("newest_day", newestDay)
                .bind("input", select(source, data))
                .build();
    }
}
