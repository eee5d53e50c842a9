package io.trinoretention.core.analysis.registry;

import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.growth.GrowthSpec;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.oracle.RandomCase;
import io.trinoretention.core.time.Granularity;
import org.junit.jupiter.api.Test;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * Verifies the contract of {@link AnalysisSpec} for every registered analysis.
 */
final class TestAnalysisSpecs
{
    private static final AnalysisArguments DAILY = AnalysisArguments.empty()
            .with(RetentionSpec.GRANULARITY, Granularity.DAY)
            .with(RetentionSpec.MAX_OFFSET, 9);

    @Test
    void testArgumentsRoundTrip()
    {
        for (AnalysisType<?> type : AnalysisRegistry.getTypes()) {
            for (AnalysisSpec spec : RandomCase.generateSpecs(type)) {
                assertThat(spec.getType()).isEqualTo(type);

                // only the declared parameters are serialized, so this fails if a spec reads an undeclared one
                ByteWriter out = new ByteWriter();
                spec.toArguments().serialize(type.parameters(), out);
                AnalysisArguments deserialized = AnalysisArguments.deserialize(type.parameters(), new ByteReader(out.toByteArray()));
                assertThat(type.createSpec(deserialized)).isEqualTo(spec);
            }
        }
    }

    @Test
    void testSqlLiterals()
    {
        RetentionSpec spec = RetentionSpec.TYPE.createSpec(DAILY
                .with(CommonParameters.AS_OF, LocalDate.of(2024, 3, 1))
                .with(CommonParameters.SEGMENT_BY, List.of("plan", "a\"b, c"))
                .with(RetentionSpec.BRACKETS, List.of(1, 4))
                .with(CommonParameters.AMOUNT, "price")
                .with(RetentionSpec.MIN_AMOUNT, new BigDecimal("2.5")));
        assertThat(spec.toSqlLiterals()).containsExactly(
                Map.entry("granularity", "'day'"),
                Map.entry("max_offset", "9"),
                Map.entry("cohorts", "'first_time'"),
                Map.entry("as_of", "DATE '2024-03-01'"),
                Map.entry("segment_by", "DESCRIPTOR(\"plan\", \"a\"\"b, c\")"),
                Map.entry("segment_value", "'first'"),
                Map.entry("mode", "'on'"),
                Map.entry("week_start", "'monday'"),
                Map.entry("cohort_granularity", "'day'"),
                Map.entry("alignment", "'calendar'"),
                Map.entry("brackets", "ARRAY[1, 4]"),
                Map.entry("amount", "DESCRIPTOR(\"price\")"),
                Map.entry("min_amount", "DOUBLE '2.5'"));
    }

    @Test
    void testTextLiteralsAreQuoted()
    {
        AnalysisArguments arguments = AnalysisArguments.empty().withText(CommonParameters.WHOLE_DAYS_IN, "a'b");
        assertThat(arguments.toSqlLiterals(List.of(CommonParameters.WHOLE_DAYS_IN))).containsExactly(Map.entry("whole_days_in", "'a''b'"));
    }

    @Test
    void testExplicitNullDoesNotSelectTheDefault()
    {
        assertThatThrownBy(() -> RetentionSpec.TYPE.createSpec(DAILY.withOptional(RetentionSpec.COHORTS, Optional.empty())))
                .hasMessage("cohorts must be one of 'first_time', 'recurring', but is NULL");
    }

    @Test
    void testInvalidTextIsRejected()
    {
        assertThatThrownBy(() -> DAILY.withText(CommonParameters.AS_OF, "1/3/2024"))
                .hasMessage("as_of must be a date such as 2024-03-01, but is 1/3/2024");
        assertThatThrownBy(() -> DAILY.withText(RetentionSpec.BRACKETS, "1; 4"))
                .hasMessage("brackets must be a list of integers such as 1, 4, 8, but is 1; 4");
        assertThatThrownBy(() -> GrowthSpec.TYPE.createSpec(DAILY.withText(GrowthSpec.WINDOWS, "7, 99999999999")))
                .hasMessageEndingWith("such as ARRAY[7, 28], but is ARRAY[7, 99999999999]");
    }
}
