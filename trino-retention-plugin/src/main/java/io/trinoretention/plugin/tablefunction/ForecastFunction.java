package io.trinoretention.plugin.tablefunction;

import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.RowType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.Type;
import io.trinoretention.core.analysis.forecast.ForecastExecution;
import io.trinoretention.core.analysis.forecast.ForecastSpec;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.plugin.reader.TrinoTypes;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.SmallintType.SMALLINT;
import static io.trino.spi.type.TinyintType.TINYINT;
import static io.trinoretention.core.RetentionException.invalidArgument;
import static io.trinoretention.core.RetentionException.invalidInput;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableSet;

/**
 * Fits a survival model to the rows of {@code retention}.
 */
public final class ForecastFunction
        extends AbstractSourceFunction
{
    private static final Set<Type> INTEGER_TYPES = Set.of(TINYINT, SMALLINT, INTEGER, BIGINT);

    ForecastFunction()
    {
        super(ForecastSpec.NAME, "Fits a survival model to the rows of retention(), and extends the curve to a horizon", ForecastSpec.PARAMETERS);
    }

    @Override
    TableFunctionAnalysis analyze(InvocationAnalyzer analyzer)
    {
        if (analyzer.isPartitioned()) {
            throw invalidArgument("forecast does not take PARTITION BY. For one fit per segment, use segment_by");
        }
        ForecastSpec spec = ForecastSpec.fromArguments(analyzer.readArguments());
        if (analyzer.getSourceFields().stream().anyMatch(field -> field.getName().orElse("").equalsIgnoreCase("period_offset_end"))) {
            throw invalidArgument("forecast needs a row for each offset, but source has period_offset_end. " +
                    "Call retention without brackets, and with mode => 'streak'");
        }
        Channels channels = new Channels(
                analyzer.requireChannel("cohort", "date or timestamp(0)", ForecastFunction::isCohortType),
                analyzer.requireChannel("period_offset", "an integer", INTEGER_TYPES::contains),
                analyzer.requireChannel("cohort_size", "an integer", INTEGER_TYPES::contains),
                analyzer.requireChannel("retained", "an integer", INTEGER_TYPES::contains),
                analyzer.requireChannel("is_complete", BOOLEAN),
                analyzer.requireSegmentChannels(ForecastSpec.COLUMNS.stream().map(ResultColumn::name).collect(toUnmodifiableSet())));

        List<RowType.Field> resultFields = new ArrayList<>(analyzer.getFields(channels.segments()));
        for (ResultColumn column : ForecastSpec.COLUMNS) {
            resultFields.add(RowType.field(column.name(), TrinoTypes.toTrinoType(column)));
        }
        return analyzer.buildAnalysis(resultFields, resultTypes -> new Handle(spec, channels, analyzer.getInputTypes(), resultTypes));
    }

    private static boolean isCohortType(Type type)
    {
        return type.equals(DATE) || (type instanceof TimestampType timestamp && timestamp.isShort());
    }

    public record Channels(int cohort, int offset, int cohortSize, int retained, int isComplete, List<Integer> segments) {}

    public record Handle(ForecastSpec spec, Channels channels, List<Type> inputTypes, List<Type> resultTypes)
            implements PartitionTask.Handle
    {
        @Override
        public PartitionTask createTask(PartitionTask.Context context)
        {
            return new ForecastTask(spec, channels, inputTypes, context);
        }
    }

    private static final class ForecastTask
            implements PartitionTask
    {
        private final Channels channels;
        private final List<Type> inputTypes;
        private final SegmentReader segmentReader;
        private final ForecastExecution execution;

        ForecastTask(ForecastSpec spec, Channels channels, List<Type> inputTypes, Context context)
        {
            this.channels = requireNonNull(channels, "channels is null");
            this.inputTypes = List.copyOf(inputTypes);
            this.segmentReader = new SegmentReader(channels.segments(), inputTypes, context);
            this.execution = new ForecastExecution(spec, context.limits(), this::formatCohort);
        }

        @Override
        public SegmentReader getSegmentReader()
        {
            return segmentReader;
        }

        @Override
        public void addInput(Page page)
        {
            Block isComplete = page.getBlock(channels.isComplete());
            for (int position = 0; position < page.getPositionCount(); position++) {
                int segment = segmentReader.readSegment(page, position);
                if (isComplete.isNull(position) || !BOOLEAN.getBoolean(isComplete, position)) {
                    execution.addSegment(segment);
                    continue;
                }
                execution.addCompleteRow(
                        segment,
                        readLong(page, position, channels.cohort(), "cohort"),
                        readLong(page, position, channels.offset(), "period_offset"),
                        readLong(page, position, channels.cohortSize(), "cohort_size"),
                        readLong(page, position, channels.retained(), "retained"));
            }
        }

        @Override
        public boolean advance(WorkBudget budget, PageRowWriter rows)
        {
            return execution.advance(budget, rows);
        }

        @Override
        public long getRetainedSizeInBytes()
        {
            return execution.getRetainedSizeInBytes();
        }

        private long readLong(Page page, int position, int channel, String columnName)
        {
            Block block = page.getBlock(channel);
            if (block.isNull(position)) {
                throw invalidInput("%s must not be NULL in a complete row. Pass the rows of retention unchanged".formatted(columnName));
            }
            return inputTypes.get(channel).getLong(block, position);
        }

        private String formatCohort(long cohort)
        {
            if (inputTypes.get(channels.cohort()).equals(DATE)) {
                return LocalDate.ofEpochDay(cohort).toString();
            }
            return LocalDate.EPOCH.atStartOfDay().plus(cohort, ChronoUnit.MICROS).toString();
        }
    }
}
