package io.trinoretention.plugin.tablefunction;

import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.ArgumentSpecification;
import io.trino.spi.function.table.ConnectorTableFunction;
import io.trino.spi.function.table.ReturnTypeSpecification;
import io.trino.spi.function.table.TableArgumentSpecification;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trinoretention.core.analysis.Parameter;
import io.trinoretention.plugin.error.RetentionErrorCode;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import static io.trino.spi.function.table.ReturnTypeSpecification.GenericTable.GENERIC_TABLE;
import static java.util.Objects.requireNonNull;

/**
 * A table function whose first argument is a table, and whose other arguments are declared as {@link Parameter}s.
 */
public abstract class AbstractSourceFunction
        implements ConnectorTableFunction
{
    public static final String SCHEMA = "system";

    static final String SOURCE = "SOURCE";

    private final String name;
    private final String description;
    private final List<Parameter<?>> parameters;
    private final List<ArgumentSpecification> argumentSpecifications;

    AbstractSourceFunction(String name, String description, List<Parameter<?>> parameters, ArgumentSpecification... otherArguments)
    {
        this.name = requireNonNull(name, "name is null");
        this.description = requireNonNull(description, "description is null");
        this.parameters = List.copyOf(parameters);

        List<ArgumentSpecification> specifications = new ArrayList<>();
        // keeping an empty source would force a partitioned call onto one node
        specifications.add(TableArgumentSpecification.builder().name(SOURCE).pruneWhenEmpty().build());
        parameters.forEach(parameter -> specifications.add(TrinoArguments.createSpecification(parameter)));
        specifications.addAll(List.of(otherArguments));
        this.argumentSpecifications = List.copyOf(specifications);
    }

    abstract TableFunctionAnalysis analyze(InvocationAnalyzer analyzer);

    @Override
    public final TableFunctionAnalysis analyze(
            ConnectorSession session,
            ConnectorTransactionHandle transaction,
            Map<String, Argument> arguments,
            ConnectorAccessControl accessControl)
    {
        return RetentionErrorCode.translateErrors(() -> analyze(new InvocationAnalyzer(parameters, arguments)));
    }

    @Override
    public final String getSchema()
    {
        return SCHEMA;
    }

    @Override
    public final String getName()
    {
        return name;
    }

    @Override
    public final String getDescription()
    {
        return description;
    }

    @Override
    public final List<ArgumentSpecification> getArguments()
    {
        return argumentSpecifications;
    }

    @Override
    public final ReturnTypeSpecification getReturnTypeSpecification()
    {
        return GENERIC_TABLE;
    }
}
