package io.trinoretention.plugin.query;

import io.trino.Session;
import io.trino.execution.QueryStats;
import io.trino.spi.security.Identity;
import io.trino.testing.AbstractTestQueryFramework;
import io.trino.testing.QueryRunner;
import io.trino.testing.QueryRunner.MaterializedResultWithPlan;

import java.util.List;
import java.util.Optional;

import static java.util.stream.Collectors.joining;

/**
 * The base of all SQL tests. They run concurrently on one cluster, so each must use table and schema names of its own.
 */
public abstract class AbstractRetentionQueryTest
        extends AbstractTestQueryFramework
{
    @Override
    protected final QueryRunner createQueryRunner()
    {
        return RetentionQueryRunner.getShared();
    }

    protected final Session sessionForCatalog(String catalog)
    {
        return Session.builder(getSession()).setCatalog(catalog).build();
    }

    protected final Session sessionForUser(String user)
    {
        return Session.builder(getSession())
                .setIdentity(Identity.ofUser(user))
                .setOriginalIdentity(Identity.ofUser(user))
                .build();
    }

    protected final Session sessionWithProperty(String name, String value)
    {
        return Session.builder(getSession()).setSystemProperty(name, value).build();
    }

    /**
     * A session in which the first attempt of each task fails and is retried.
     */
    protected final Session sessionWithTaskFailures()
    {
        return Session.builder(sessionWithProperty("retry_policy", "TASK"))
                // the delay doubles with each failure of a query, and a refresh has many stages
                .setSystemProperty("retry_max_delay", "20ms")
                .setTraceToken(Optional.of(FirstAttemptFailureInjector.TRACE_TOKEN))
                .build();
    }

    protected final QueryStats getQueryStats(MaterializedResultWithPlan result)
    {
        return getQueryRunner().getCoordinator().getQueryManager().getFullQueryInfo(result.queryId()).getQueryStats();
    }

    /**
     * Returns the rows as sorted lines with a space between columns, for expected rows that exist only as text: those of the
     * reference implementation and of published files.
     */
    protected final List<String> computeLines(String sql)
    {
        return computeLines(getSession(), sql);
    }

    protected final List<String> computeLines(Session session, String sql)
    {
        return computeActual(session, sql).getMaterializedRows().stream()
                .map(row -> row.getFields().stream().map(String::valueOf).collect(joining(" ")))
                .sorted()
                .toList();
    }
}
