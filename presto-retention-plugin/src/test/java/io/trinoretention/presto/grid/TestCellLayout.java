package io.trinoretention.presto.grid;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.lang.invoke.MethodHandles;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestCellLayout
{
    @ParameterizedTest
    @ValueSource(classes = {
            RetentionGridAggregation.class,
            RetentionGridWithOptionsAggregation.class,
            GrowthGridAggregation.class,
            GrowthGridWithOptionsAggregation.class,
            RevenueGridAggregation.class,
    })
    void testDeclaredResultTypeMatchesResultColumns(Class<?> aggregationClass)
    {
        // the static initializer calls CellLayout.checkSignature
        assertThatCode(() -> MethodHandles.lookup().ensureInitialized(aggregationClass)).doesNotThrowAnyException();
    }

    @Test
    void testMismatchedResultTypeIsRejected()
    {
        assertThatThrownBy(() -> CellLayout.GROWTH.checkSignature("array(row(period date))"))
                .hasMessageStartingWith("Declared result type must be array(row(period date, active_users bigint, ");
    }
}
