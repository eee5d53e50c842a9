package io.trinoretention.core.analysis.distributed;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.growth.GrowthSpec;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.scan.InputStatistics;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.time.Granularity;
import io.trinoretention.core.time.MaxEventTimes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.time.ZonedDateTime;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestFinalAnalysisExecution
{
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2024-03-01T00:00:00Z");

    // The first is 2024-03-02 00:00:00
    @ParameterizedTest
    @ValueSource(longs = {1_709_337_600L, Long.MAX_VALUE, Long.MIN_VALUE + 1})
    void testHeaderWithImpossibleEventTimeIsRejected(long eventSecond)
    {
        AnalysisSpec.Mergeable spec = GrowthSpec.TYPE.createSpec(AnalysisArguments.empty().with(GrowthSpec.GRANULARITY, Granularity.DAY));
        InputStatistics statistics = new InputStatistics(IdKind.NUMERIC, 0, 0, new MaxEventTimes(eventSecond, MaxEventTimes.NONE, true));
        byte[] header = new ShardHeader(spec, 0, spec.cutoffPolicy().getLimitSecond(NOW), statistics).toPartialResult().serialize();
        ExecutionLimits limits = new ExecutionLimits(Long.MAX_VALUE, ExecutionLimits.DEFAULT_MAX_SEGMENTS, Long.MAX_VALUE);
        FinalAnalysisExecution execution = new FinalAnalysisExecution(SegmentDictionary.withoutColumns(), NOW, limits);
        assertThatThrownBy(() -> execution.addPartialResult(header, () -> SegmentDictionary.NONE))
                .isInstanceOf(RetentionException.class)
                .hasMessageContaining("to 1709337599, but is " + eventSecond);
    }
}
