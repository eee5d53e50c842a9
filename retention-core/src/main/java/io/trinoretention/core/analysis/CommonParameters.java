package io.trinoretention.core.analysis;

import io.trinoretention.core.scan.EventRoles;
import io.trinoretention.core.scan.SegmentValuePolicy;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.CutoffPolicy;
import io.trinoretention.core.time.WeekStart;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

import static io.trinoretention.core.RetentionException.invalidArgument;

/**
 * The parameters that have the same meaning in several analyses.
 */
public final class CommonParameters
{
    public static final Parameter<LocalDate> AS_OF = Parameter.ofDate("as_of");
    public static final Parameter<LocalDate> SINCE = Parameter.ofDate("since");
    public static final Parameter<ZoneId> WHOLE_DAYS_IN = Parameter.ofZone("whole_days_in");
    public static final Parameter<WeekStart> WEEK_START = Parameter.ofEnum("week_start", WeekStart.class).withDefault(WeekStart.MONDAY);
    public static final Parameter<List<String>> SEGMENT_BY = Parameter.ofColumns("segment_by");
    public static final Parameter<SegmentValuePolicy> SEGMENT_VALUE = Parameter.ofEnum("segment_value", SegmentValuePolicy.class)
            .withDefault(SegmentValuePolicy.FIRST);
    public static final Parameter<String> AMOUNT = Parameter.ofColumn("amount", "Add them up in the source");
    public static final Parameter<List<String>> START_EVENTS = Parameter.ofEventNames("start_events");
    public static final Parameter<List<String>> RETURN_EVENTS = Parameter.ofEventNames("return_events");

    private CommonParameters() {}

    public static EventRoles readEventRoles(AnalysisArguments arguments)
    {
        return new EventRoles(arguments.getList(START_EVENTS), arguments.getList(RETURN_EVENTS));
    }

    /**
     * Reads {@link #AS_OF} and {@link #WHOLE_DAYS_IN}.
     */
    public static CutoffPolicy readCutoffPolicy(AnalysisArguments arguments, BucketUnit unit)
    {
        Optional<ZoneId> wholeDaysIn = arguments.find(WHOLE_DAYS_IN);
        if (wholeDaysIn.isPresent() && unit != BucketUnit.DAY) {
            throw invalidArgument("whole_days_in cannot be combined with granularity => 'hour'. Remove whole_days_in");
        }
        return new CutoffPolicy(unit, arguments.find(AS_OF), wholeDaysIn);
    }

    /**
     * The inverse of {@link #readCutoffPolicy}.
     */
    public static AnalysisArguments toArguments(CutoffPolicy cutoffPolicy)
    {
        return AnalysisArguments.empty()
                .withOptional(AS_OF, cutoffPolicy.asOf())
                .withOptional(WHOLE_DAYS_IN, cutoffPolicy.wholeDaysIn());
    }

    /**
     * The inverse of {@link #readCutoffPolicy} and {@link #readEventRoles}.
     */
    public static AnalysisArguments toArguments(CutoffPolicy cutoffPolicy, EventRoles eventRoles)
    {
        return toArguments(cutoffPolicy)
                .withList(START_EVENTS, eventRoles.startEvents())
                .withList(RETURN_EVENTS, eventRoles.returnEvents());
    }
}
