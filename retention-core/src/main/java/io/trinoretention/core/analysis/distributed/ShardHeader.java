package io.trinoretention.core.analysis.distributed;

import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.scan.InputStatistics;
import io.trinoretention.core.scan.SegmentDictionary;

/**
 * The description of a shard, which the final execution needs before it can merge any counters.
 *
 * @param limitSecond the last second that the shard would have counted
 */
record ShardHeader(AnalysisSpec.Mergeable spec, int segmentColumnCount, long limitSecond, InputStatistics statistics)
{
    PartialResult toPartialResult()
    {
        ByteWriter out = SpecSerializer.serialize(spec);
        out.writeUnsigned(segmentColumnCount).writeSigned(limitSecond);
        statistics.serialize(out);
        return new PartialResult(PartialResult.Kind.HEADER, SegmentDictionary.NONE, out);
    }

    static ShardHeader deserialize(ByteReader in)
    {
        AnalysisSpec.Mergeable spec = SpecSerializer.deserialize(in);
        int segmentColumnCount = in.readBoundedInt(Integer.MAX_VALUE);
        long limitSecond = in.readSigned();
        return new ShardHeader(spec, segmentColumnCount, limitSecond, InputStatistics.deserialize(in));
    }
}
