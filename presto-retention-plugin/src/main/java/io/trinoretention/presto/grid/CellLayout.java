package io.trinoretention.presto.grid;

import com.facebook.presto.common.type.DecimalType;
import com.facebook.presto.common.type.Type;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.growth.GrowthSpec;
import io.trinoretention.core.analysis.predictors.PredictorsSpec;
import io.trinoretention.core.analysis.retention.Behavior;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.time.Granularity;

import java.util.ArrayList;
import java.util.List;

import static com.facebook.presto.common.type.BigintType.BIGINT;
import static com.facebook.presto.common.type.BooleanType.BOOLEAN;
import static com.facebook.presto.common.type.DateType.DATE;
import static com.facebook.presto.common.type.DoubleType.DOUBLE;
import static com.facebook.presto.common.type.IntegerType.INTEGER;
import static com.facebook.presto.common.type.VarcharType.VARCHAR;
import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

/**
 * The fields of the row type of a grid's elements, derived from an analysis's result columns. The result type of an aggregate
 * cannot depend on its argument values, so the long form has a field for every column that some arguments can produce.
 */
record CellLayout(List<Field> fields)
{
    static final String SEGMENT_FIELD = "segment";
    static final String COHORT_HOUR_FIELD = "cohort_hour";
    static final String WINDOWS_FIELD = "active_users_in_windows";

    private static final AnalysisArguments REQUIRED_ARGUMENTS = AnalysisArguments.empty()
            .with(RetentionSpec.GRANULARITY, Granularity.DAY)
            .with(RetentionSpec.MAX_OFFSET, 1);

    static final CellLayout RETENTION = new CellLayout(toFields(RetentionSpec.TYPE.createSpec(REQUIRED_ARGUMENTS)));
    static final CellLayout RETENTION_WITH_OPTIONS = createRetentionWithOptions(REQUIRED_ARGUMENTS);
    static final CellLayout RETENTION_WITH_NAMES = createRetentionWithOptions(REQUIRED_ARGUMENTS.with(Behavior.EVENT, "event").with(Behavior.DAYS, 1));
    static final CellLayout PREDICTORS = createPredictors();
    static final CellLayout GROWTH = new CellLayout(toFields(GrowthSpec.TYPE.createSpec(REQUIRED_ARGUMENTS)));
    static final CellLayout GROWTH_WITH_OPTIONS = createGrowthWithOptions(REQUIRED_ARGUMENTS);
    static final CellLayout REVENUE = createGrowthWithOptions(REQUIRED_ARGUMENTS.with(CommonParameters.AMOUNT, "amounts"));

    record Field(String name, String typeSignature) {}

    CellLayout
    {
        fields = List.copyOf(fields);
    }

    boolean hasField(String name)
    {
        return fields.stream().anyMatch(field -> field.name().equals(name));
    }

    /**
     * Presto reads an aggregate's result type from an annotation, which needs a constant. This verifies that constant.
     */
    CellLayout checkSignature(String declaredSignature)
    {
        String expectedSignature = fields.stream()
                .map(field -> field.name() + " " + field.typeSignature())
                .collect(joining(", ", "array(row(", "))"));
        checkArgument(declaredSignature.equals(expectedSignature), "Declared result type must be %s, but is %s", expectedSignature, declaredSignature);
        return this;
    }

    private static CellLayout createRetentionWithOptions(AnalysisArguments arguments)
    {
        AnalysisSpec spec = RetentionSpec.TYPE.createSpec(arguments
                .with(RetentionSpec.BRACKETS, List.of(1))
                .with(CommonParameters.AMOUNT, "amounts"));
        List<Field> fields = toFields(spec);
        fields.addAll(spec.getSegmentColumnIndex(), List.of(new Field(COHORT_HOUR_FIELD, "integer"), new Field(SEGMENT_FIELD, "S")));
        return new CellLayout(fields);
    }

    private static CellLayout createGrowthWithOptions(AnalysisArguments arguments)
    {
        AnalysisSpec spec = GrowthSpec.TYPE.createSpec(arguments);
        List<Field> fields = toFields(spec);
        fields.add(spec.getSegmentColumnIndex(), new Field(SEGMENT_FIELD, "S"));
        fields.add(new Field(WINDOWS_FIELD, "array(bigint)"));
        return new CellLayout(fields);
    }

    private static CellLayout createPredictors()
    {
        AnalysisSpec spec = PredictorsSpec.TYPE.createSpec(AnalysisArguments.empty()
                .with(PredictorsSpec.OBSERVATION_DAYS, 1)
                .with(PredictorsSpec.OUTCOME_START_DAY, 1)
                .with(PredictorsSpec.OUTCOME_END_DAY, 1));
        List<Field> fields = toFields(spec);
        fields.add(spec.getSegmentColumnIndex(), new Field(SEGMENT_FIELD, "S"));
        return new CellLayout(fields);
    }

    private static List<Field> toFields(AnalysisSpec spec)
    {
        return spec.getResultColumns().stream()
                .map(column -> new Field(column.name(), toPrestoType(column).getDisplayName()))
                .collect(toCollection(ArrayList::new));
    }

    static Type toPrestoType(ResultColumn column)
    {
        return switch (column.type()) {
            case DATE -> DATE;
            case INTEGER -> INTEGER;
            case BIGINT -> BIGINT;
            case DOUBLE -> DOUBLE;
            case BOOLEAN -> BOOLEAN;
            case TEXT -> VARCHAR;
            case AMOUNT -> DecimalType.createDecimalType(MutableDecimal128.PRECISION, MutableDecimal128.SCALE);
            case TIMESTAMP, KEY, DATES, INTEGERS -> throw new IllegalArgumentException("Unsupported column of a grid: " + column);
        };
    }
}
