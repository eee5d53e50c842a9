package io.trinoretention.plugin.declaration;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

import static io.trinoretention.core.RetentionException.invalidDeclaration;
import static io.trinoretention.plugin.declaration.SourceProperty.END_TIME;
import static io.trinoretention.plugin.declaration.SourceProperty.PAID_THROUGH;
import static java.util.stream.Collectors.joining;

/**
 * The properties that a subscription source accepts. The others describe a store, partitions, kinds of events, or days and weeks.
 */
final class SubscriptionProperties
{
    private static final Set<SourceProperty> ALLOWED = EnumSet.of(
            SourceProperty.SOURCE,
            SourceProperty.USER_ID,
            SourceProperty.EVENT_TIME,
            SourceProperty.TIME_ENCODING,
            END_TIME,
            PAID_THROUGH,
            SourceProperty.AMOUNT,
            SourceProperty.SEGMENTS,
            SourceProperty.TIME_ZONE,
            SourceProperty.SHARDS,
            SourceProperty.MAX_MONTHS,
            SourceProperty.SINCE,
            SourceProperty.COHORTS,
            SourceProperty.MODE,
            SourceProperty.SEGMENT_VALUE);

    private SubscriptionProperties() {}

    static void check(Map<SourceProperty, Object> values)
    {
        if (values.containsKey(END_TIME) && values.containsKey(PAID_THROUGH)) {
            throw invalidDeclaration("end_time and paid_through cannot both be set. " +
                    "Set end_time if the column has the first day without the subscription, or paid_through if it has the last day with it");
        }
        values.forEach((property, value) -> {
            if (!ALLOWED.contains(property)) {
                String allowedNames = ALLOWED.stream().map(SourceProperty::getSqlName).collect(joining(", "));
                throw invalidDeclaration("%s does not apply to a subscription source, but is %s. Remove it. The properties that apply are: %s"
                        .formatted(property.getSqlName(), value, allowedNames));
            }
        });
    }
}
