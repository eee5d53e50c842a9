package io.trinoretention.core.analysis;

import java.util.List;
import java.util.function.Function;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

/**
 * Describes an analysis to the engines, which derive its SQL functions from this.
 *
 * @param name the name of the SQL function
 * @param parameters in positional order, after the source
 * @param specClass a record, so that engines can serialize it by its components
 */
public record AnalysisType<S extends AnalysisSpec>(
        String name,
        String description,
        Visibility visibility,
        List<Parameter<?>> parameters,
        Class<S> specClass,
        Function<AnalysisArguments, S> specFactory)
{
    public enum Visibility
    {
        PUBLIC,
        /**
         * Only the views of declared sources run the analysis.
         */
        INTERNAL,
    }

    public AnalysisType
    {
        requireNonNull(name, "name is null");
        requireNonNull(description, "description is null");
        requireNonNull(visibility, "visibility is null");
        parameters = List.copyOf(parameters);
        checkArgument(specClass.isRecord(), "specClass is not a record: %s", specClass);
        requireNonNull(specFactory, "specFactory is null");
    }

    /**
     * Validates {@code arguments}, and builds a spec from them.
     *
     * @throws RetentionException if an argument, or a combination of arguments, is invalid
     */
    public S createSpec(AnalysisArguments arguments)
    {
        return specFactory.apply(arguments);
    }

    public boolean isMergeable()
    {
        return AnalysisSpec.Mergeable.class.isAssignableFrom(specClass);
    }

    public boolean isShardLocal()
    {
        return AnalysisSpec.ShardLocal.class.isAssignableFrom(specClass);
    }
}
