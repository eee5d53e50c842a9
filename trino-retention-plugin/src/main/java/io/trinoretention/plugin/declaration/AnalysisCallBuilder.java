package io.trinoretention.plugin.declaration;

import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.Parameter;
import io.trinoretention.core.analysis.ParameterType;
import io.trinoretention.core.analysis.distributed.SpecSerializer;
import io.trinoretention.core.scan.EventRoles;
import io.trinoretention.plugin.sql.Sql;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.DoubleType.DOUBLE;

/**
 * Builds the invocations of table functions on a declared source. The input relation has the segments under their aliases, and amounts in {@code amounts}.
 */
public record AnalysisCallBuilder(ResolvedSource source)
{
    /**
     * Returns a query that invokes {@code functionName} on each shard of {@code input}, with the arguments of {@code spec}.
     */
    public Sql callByShard(String functionName, Sql input, AnalysisSpec spec)
    {
        return callByShard(functionName, input, spec, spec.getType().parameters());
    }

    /**
     * Returns a call of a function that analyzes each shard of {@code input}.
     *
     * @param parameters those of the analysis that are passed
     */
    public Sql callByShard(String functionName, Sql input, AnalysisSpec spec, List<Parameter<?>> parameters)
    {
        List<Sql> arguments = new ArrayList<>();
        arguments.add(Sql.template(
                        """
                        source => TABLE(
                            ${input}) PARTITION BY shard
                        """)
                .bind("input", input)
                .build());
        arguments.addAll(createArguments(parameters, spec.toArguments()));
        return Sql.template(
                        """
                        SELECT * FROM TABLE(${function}(
                            ${arguments}))
                        """)
                .bind("function", source.getFunctionName(functionName))
                .bind("arguments", Sql.join(",\n", arguments))
                .build();
    }

    /**
     * Returns {@code name => value} for each of {@code parameters} that the declaration sets.
     */
    public List<Sql> createOptionArguments(List<Parameter<?>> parameters)
    {
        return createArguments(parameters, source.getDeclaration().getAnalysisOptions());
    }

    /**
     * Returns {@code start_events => ...} and {@code return_events => ...}, as far as the declaration sets them.
     */
    public List<Sql> createEventRoleArguments()
    {
        EventRoles roles = source.getDeclaration().getEventRoles();
        return createArguments(
                List.of(CommonParameters.START_EVENTS, CommonParameters.RETURN_EVENTS),
                AnalysisArguments.empty()
                        .withList(CommonParameters.START_EVENTS, roles.startEvents())
                        .withList(CommonParameters.RETURN_EVENTS, roles.returnEvents()));
    }

    /**
     * Returns an expression over the column {@code newest_days} for the serialized {@code ChunkAnalysis} of {@code spec}.
     */
    public Sql createChunkAnalysis(AnalysisSpec.Mergeable spec)
    {
        Sql zone = findValue(CommonParameters.WHOLE_DAYS_IN, AnalysisArguments.empty()).orElse(Sql.NULL);
        return Sql.call("retention_chunk_analysis", Sql.literal(SpecSerializer.serialize(spec).toByteArray()), zone, Sql.of("newest_days"));
    }

    private List<Sql> createArguments(List<Parameter<?>> parameters, AnalysisArguments arguments)
    {
        AnalysisArguments aliased = arguments
                .withList(CommonParameters.SEGMENT_BY, source.getSegmentAliasNames())
                .withOptional(CommonParameters.AMOUNT, arguments.find(CommonParameters.AMOUNT).map(_ -> "amounts"));
        List<Sql> namedArguments = new ArrayList<>();
        for (Parameter<?> parameter : parameters) {
            findValue(parameter, aliased).ifPresent(value -> namedArguments.add(Sql.template("${name} => ${value}")
                    .bind("name", Sql.identifier(parameter.getSqlName()))
                    .bind("value", value)
                    .build()));
        }
        return namedArguments;
    }

    private Optional<Sql> findValue(Parameter<?> parameter, AnalysisArguments arguments)
    {
        SourceDeclaration declaration = source.getDeclaration();
        if (parameter.equals(CommonParameters.WHOLE_DAYS_IN) && declaration.isEnabled(SourceProperty.WHOLE_DAYS)) {
            return Optional.of(declaration.getTimeZone()
                    .map(zone -> Sql.quoteLiteral(zone.getId()))
                    .orElse(Sql.call("current_timezone")));
        }
        if (parameter.equals(CommonParameters.AS_OF) && declaration.isSubscription()) {
            return Optional.of(new SubscriptionQueryBuilder(source).getLastDay());
        }
        return arguments.findSqlValue(parameter)
                .filter(value -> !parameter.getDefaultSqlValue().equals(Optional.of(value)))
                .map(value -> toLiteral(parameter.getType(), value));
    }

    private static Sql toLiteral(ParameterType type, Object value)
    {
        return switch (type) {
            case VARCHAR -> Sql.quoteLiteral((String) value);
            case BIGINT -> Sql.literal((long) value);
            case DOUBLE -> Sql.cast(Sql.quoteLiteral(value.toString()), DOUBLE);
            case DATE -> Sql.literal((LocalDate) value);
            case VARCHAR_ARRAY -> Sql.array(((List<?>) value).stream()
                    .map(element -> Sql.quoteLiteral((String) element))
                    .toList());
            case BIGINT_ARRAY -> Sql.array(((List<?>) value).stream()
                    .map(element -> Sql.literal((long) element))
                    .toList());
            case DESCRIPTOR -> Sql.call("DESCRIPTOR", Sql.join(", ", ((List<?>) value).stream()
                    .map(name -> Sql.identifier((String) name))
                    .toList()));
        };
    }
}
