package io.trinoretention.plugin.scalar;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.subscription.SubscriptionExpander;

import static io.trinoretention.plugin.error.RetentionErrorCode.translateErrors;

/**
 * Expands a value of {@code retention_subscription_changes} to the month-end days up to a last day. The views of subscription sources use it.
 */
public final class SubscriptionFunctions
{
    private SubscriptionFunctions() {}

    @ScalarFunction(value = "retention_subscription_activity", hidden = true)
    @SqlNullable
    @SqlType(StandardTypes.VARBINARY)
    public static Slice expandActivity(@SqlType(StandardTypes.VARBINARY) Slice changes, @SqlType(StandardTypes.DATE) long lastDay)
    {
        return expandChanges(changes, ValueContent.ACTIVITY, lastDay);
    }

    @ScalarFunction(value = "retention_subscription_amounts", hidden = true)
    @SqlNullable
    @SqlType(StandardTypes.VARBINARY)
    public static Slice expandAmounts(@SqlType(StandardTypes.VARBINARY) Slice changes, @SqlType(StandardTypes.DATE) long lastDay)
    {
        return expandChanges(changes, ValueContent.AMOUNTS, lastDay);
    }

    private static Slice expandChanges(Slice changes, ValueContent content, long lastDay)
    {
        return translateErrors(() -> SubscriptionExpander.expand(ValueFunctions.parseValue(changes), content, lastDay))
                .map(value -> Slices.wrappedBuffer(value.getBytes()))
                .orElse(null);
    }
}
