package io.trinoretention.core.schema;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.scan.EventSelection;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

import static io.trinoretention.core.RetentionException.invalidArgument;
import static java.util.Locale.ENGLISH;
import static java.util.stream.Collectors.joining;

/**
 * Resolves the columns of a source by name, and validates their combination and types.
 */
public final class SourceSchemaResolver
{
    private static final String ACTIVITY_EXAMPLE = "SELECT retention_activity(user_id, event_time) AS activity FROM events GROUP BY retention_shard(user_id)";
    private static final String ROLES_EXAMPLE = "if(is_start, activity) AS start_activity, if(is_return, activity) AS return_activity";

    private static final String NEWEST_DAYS_TYPE = "array(date)";
    private static final String VIEW_COLUMN_HINT = "Pass the column of the view event_activity, or leave it out";
    private static final String COUNTS_EXAMPLE = "retention_amounts(user_id, event_time, 1) AS event_counts";
    private static final String NAMED_ACTIVITY_HINT = "Pass the view event_activity, or select event_name and retention_activity(user_id, event_time) " +
            "AS activity, with event_name in the GROUP BY";

    public record Field(String name, ColumnTypeName type) {}

    private final List<Field> fields;
    private final Map<SourceColumn, Integer> columns = new EnumMap<>(SourceColumn.class);

    public SourceSchemaResolver(List<Field> fields)
    {
        this.fields = List.copyOf(fields);
    }

    /**
     * Resolves every column that an invocation reads.
     *
     * @param reservedNames the names of the result columns, which a segment column cannot have
     */
    public SourceLayout resolveLayout(List<String> segmentBy, Optional<String> amount, EventSelection events, Set<String> reservedNames)
    {
        for (SourceColumn column : EnumSet.range(SourceColumn.USER_ID, SourceColumn.RETURN_ACTIVITY)) {
            findOptionalColumn(column);
        }
        checkForm();
        if (!columns.containsKey(SourceColumn.USER_ID)) {
            // only the views of a declared source have this column, so a column of another type is the user's own
            findColumn(SourceColumn.NEWEST_DAYS.getSqlName())
                    .filter(position -> fields.get(position).type().name().equals(NEWEST_DAYS_TYPE))
                    .ifPresent(position -> columns.put(SourceColumn.NEWEST_DAYS, position));
        }
        if (events.usesNames()) {
            resolveNamedEventColumns(events);
        }
        amount.ifPresent(name -> {
            String hint = "Add it to the SELECT; for activity, as retention_amounts(user_id, event_time, %1$s) AS %1$s".formatted(name);
            columns.put(SourceColumn.AMOUNT, requireColumn(name, "amount", hint));
        });
        columns.forEach((column, position) -> checkType(column, fields.get(position)));
        return new SourceLayout(columns, resolveSegments(segmentBy, reservedNames, "Add it to the SELECT, and for activity to the GROUP BY"));
    }

    /**
     * Returns {@code layout} with the packed columns in place of those that they stand for, if the source has them all. Amounts need real keys.
     */
    public SourceLayout preferPackedColumns(SourceLayout layout)
    {
        if (!layout.hasColumn(SourceColumn.ACTIVITY) || !layout.hasColumn(SourceColumn.NEWEST_DAYS) || layout.hasColumn(SourceColumn.AMOUNT)) {
            return layout;
        }
        Optional<Integer> activity = findColumn(SourceColumn.PACKED_ACTIVITY.getSqlName());
        Optional<Integer> counts = findColumn(SourceColumn.PACKED_COUNTS.getSqlName());
        if (activity.isEmpty() || counts.isEmpty()) {
            return layout;
        }
        Map<SourceColumn, Integer> packed = new EnumMap<>(layout.columns());
        packed.remove(SourceColumn.ACTIVITY);
        packed.put(SourceColumn.PACKED_ACTIVITY, activity.orElseThrow());
        if (packed.remove(SourceColumn.EVENT_COUNTS) != null) {
            packed.put(SourceColumn.PACKED_COUNTS, counts.orElseThrow());
        }
        packed.forEach((column, position) -> checkType(column, fields.get(position)));
        return new SourceLayout(packed, layout.segments());
    }

    /**
     * Returns the position of each column of {@code segmentBy}.
     */
    public List<Integer> resolveSegments(List<String> segmentBy, Set<String> reservedNames, String missingColumnHint)
    {
        List<Integer> segments = new ArrayList<>();
        for (String name : segmentBy) {
            int position = requireColumn(name, "segment_by", missingColumnHint);
            if (segments.contains(position)) {
                throw invalidArgument("segment_by names %s twice. Name it once".formatted(name));
            }
            checkSegment(fields.get(position), reservedNames);
            segments.add(position);
        }
        return segments;
    }

    public int requireColumn(String name, String argument, String hint)
    {
        return findColumn(name).orElseThrow(() -> invalidSource("has no column %s, which %s names".formatted(name, argument), hint));
    }

    private static void checkSegment(Field field, Set<String> reservedNames)
    {
        String name = field.name().toLowerCase(ENGLISH);
        if (reservedNames.contains(name)) {
            throw invalidArgument("segment_by names %1$s, which is a column of the result. Rename it in the source, as in %1$s AS source_%1$s".formatted(name));
        }
        checkOrderable(name, field.type());
    }

    public static void checkOrderable(String name, ColumnTypeName type)
    {
        if (!type.orderable()) {
            throw invalidArgument("segment_by needs columns that can be ordered, but %s is %s. Select a value from it, or cast it to varchar"
                    .formatted(name, type.name()));
        }
    }

    private void checkForm()
    {
        boolean hasActivity = columns.keySet().stream().anyMatch(SourceColumn::isActivity);
        boolean hasEvents = columns.keySet().stream().anyMatch(column -> !column.isActivity());
        boolean hasFlags = columns.containsKey(SourceColumn.IS_START) || columns.containsKey(SourceColumn.IS_RETURN);
        if (hasActivity && hasEvents) {
            boolean hasActivityValues = columns.containsKey(SourceColumn.ACTIVITY) &&
                    fields.get(columns.get(SourceColumn.ACTIVITY)).type().isAssignableTo("varbinary");
            throw invalidSource("has columns of both forms", hasFlags && hasActivityValues
                    ? "Flags go with events only. To keep starts and returns apart, select " + ROLES_EXAMPLE
                    : "Keep either user_id and event_time with any flags, or the activity with its start and return apart, and leave out or rename the others");
        }
        if (!hasActivity && !hasEvents) {
            throw invalidSource(
                    "needs the columns user_id and event_time, or activity",
                    "Name them with aliases: SELECT device_id AS user_id, dt AS event_time FROM events, or " + ACTIVITY_EXAMPLE);
        }
        if (columns.containsKey(SourceColumn.ACTIVITY) && columns.size() > 1) {
            throw invalidSource(
                    "has activity as well as start_activity or return_activity",
                    "To keep starts and returns apart, pass that pair, and leave out or rename activity");
        }
        if (hasEvents) {
            checkPresent(SourceColumn.USER_ID, "device_id");
            checkPresent(SourceColumn.EVENT_TIME, "dt");
        }
        if (hasFlags) {
            checkPresent(SourceColumn.IS_START, "event_name = 'sign_up'");
            checkPresent(SourceColumn.IS_RETURN, "event_name = 'purchase'");
        }
        if (hasActivity && !columns.containsKey(SourceColumn.ACTIVITY)) {
            checkPresent(SourceColumn.START_ACTIVITY, "retention_activity(user_id, event_time) FILTER (WHERE event_name = 'sign_up')");
            checkPresent(SourceColumn.RETURN_ACTIVITY, "retention_activity(user_id, event_time) FILTER (WHERE event_name = 'purchase')");
        }
    }

    private void resolveNamedEventColumns(EventSelection events)
    {
        if (events.roles().isSpecified() && (columns.containsKey(SourceColumn.IS_START) || columns.containsKey(SourceColumn.START_ACTIVITY))) {
            throw columns.containsKey(SourceColumn.IS_START)
                    ? invalidSource("has is_start and is_return, which start_events and return_events replace", "Leave out the flags or the arguments")
                    : invalidSource("has start_activity and return_activity, which start_events and return_events replace", NAMED_ACTIVITY_HINT);
        }
        boolean isEventsForm = columns.containsKey(SourceColumn.USER_ID);
        findOptionalColumn(SourceColumn.EVENT_NAME);
        if (!columns.containsKey(SourceColumn.EVENT_NAME)) {
            throw invalidSource("has no column event_name", isEventsForm ? "Add it with an alias, as in SELECT action AS event_name" : NAMED_ACTIVITY_HINT);
        }
        if (!isEventsForm && events.usesCounts()) {
            findOptionalColumn(SourceColumn.EVENT_COUNTS);
            if (!columns.containsKey(SourceColumn.EVENT_COUNTS)) {
                throw invalidSource(
                        "is plain activity, which does not have the counts of events that behavior_event and predictors need",
                        "Pass events, or the view event_activity, or add " + COUNTS_EXAMPLE);
            }
        }
    }

    private void findOptionalColumn(SourceColumn column)
    {
        findColumn(column.getSqlName()).ifPresent(position -> columns.put(column, position));
    }

    private void checkPresent(SourceColumn column, String example)
    {
        if (!columns.containsKey(column)) {
            throw invalidSource("has no column " + column.getSqlName(), "Add it with an alias, as in SELECT %s AS %s".formatted(example, column.getSqlName()));
        }
    }

    private void checkType(SourceColumn column, Field field)
    {
        switch (column) {
            case USER_ID -> field.type().getIdKind();
            case EVENT_TIME -> field.type().checkTimeType();
            case IS_START, IS_RETURN -> checkType(field, "boolean", "Write a condition, as in event_name = 'sign_up' or x = 1");
            case ACTIVITY, START_ACTIVITY, RETURN_ACTIVITY -> checkType(field, "varbinary", "Make it with " + ACTIVITY_EXAMPLE);
            case EVENT_NAME -> field.type().checkEventNameType();
            case EVENT_COUNTS -> checkType(field, "varbinary", "Make it with " + COUNTS_EXAMPLE);
            case NEWEST_DAYS -> checkType(field, NEWEST_DAYS_TYPE, VIEW_COLUMN_HINT);
            case PACKED_ACTIVITY, PACKED_COUNTS -> checkType(field, "varbinary", VIEW_COLUMN_HINT);
            case AMOUNT -> {
                if (columns.containsKey(SourceColumn.USER_ID)) {
                    field.type().checkAmountType();
                }
                else {
                    checkType(field, "varbinary", "Beside activity, make it with retention_amounts(user_id, event_time, amount)");
                }
            }
        }
    }

    private static void checkType(Field field, String expected, String hint)
    {
        if (!field.type().isAssignableTo(expected)) {
            throw invalidArgument("%s must be %s, but is %s. %s".formatted(field.name(), expected, field.type().name(), hint));
        }
    }

    private Optional<Integer> findColumn(String name)
    {
        List<Integer> matches = IntStream.range(0, fields.size())
                .filter(position -> fields.get(position).name().equalsIgnoreCase(name))
                .boxed()
                .toList();
        if (matches.size() > 1) {
            throw invalidSource("has more than one column " + name, "Keep one, and leave out or rename the others");
        }
        return matches.stream().findFirst();
    }

    private RetentionException invalidSource(String problem, String hint)
    {
        String columnNames = fields.stream().map(Field::name).collect(joining(", "));
        return invalidArgument("source %s. Its columns are: %s. %s".formatted(problem, columnNames, hint));
    }
}
