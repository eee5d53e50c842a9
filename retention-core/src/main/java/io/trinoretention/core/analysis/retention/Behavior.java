package io.trinoretention.core.analysis.retention;

import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.Parameter;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.time.BucketUnit;

import java.util.Optional;

import static io.trinoretention.core.RetentionException.invalidArgument;
import static java.util.Objects.requireNonNull;

/**
 * The condition behind {@code did_behavior}: at least {@code minCount} rows of an event in the {@code dayCount} days that begin with the anchor's day.
 */
public record Behavior(String eventName, int dayCount, int minCount)
{
    public static final Parameter<String> EVENT = Parameter.ofEventName("behavior_event");
    public static final Parameter<Integer> DAYS = Parameter.ofInteger("behavior_days", 1, 10_000);
    public static final Parameter<Integer> COUNT = Parameter.ofInteger("behavior_count", 1, Integer.MAX_VALUE);

    public static final ResultColumn COLUMN = new ResultColumn(
            "did_behavior",
            ResultColumn.Type.BOOLEAN,
            "Whether the members had behavior_count events of behavior_event in their first behavior_days days, or NULL until those are over");

    public Behavior
    {
        requireNonNull(eventName, "eventName is null");
    }

    static Optional<Behavior> fromArguments(AnalysisArguments arguments)
    {
        Optional<String> eventName = arguments.find(EVENT);
        Optional<Integer> dayCount = arguments.find(DAYS);
        Optional<Integer> minCount = arguments.find(COUNT);
        if (eventName.isEmpty() && (dayCount.isPresent() || minCount.isPresent())) {
            throw invalidArgument("%s needs behavior_event, as in behavior_event => 'invite'".formatted(dayCount.isPresent() ? DAYS : COUNT));
        }
        if (eventName.isPresent() && dayCount.isEmpty()) {
            throw invalidArgument("behavior_event needs behavior_days, as in behavior_days => 7");
        }
        return eventName.map(name -> new Behavior(name, dayCount.orElseThrow(), minCount.orElse(1)));
    }

    long getLastDay(long anchorSecond)
    {
        return BucketUnit.DAY.toBucket(anchorSecond) + dayCount - 1;
    }
}
