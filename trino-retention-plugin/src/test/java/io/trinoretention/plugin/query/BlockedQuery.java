package io.trinoretention.plugin.query;

import io.trino.Session;
import io.trino.metadata.InternalFunctionBundle;
import io.trino.spi.QueryId;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.testing.MaterializedResult;
import io.trino.testing.QueryRunner;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static io.airlift.concurrent.MoreFutures.getFutureValue;
import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.BOOLEAN;
import static java.util.concurrent.TimeUnit.MINUTES;

/**
 * A query that is suspended in mid-execution, after planning and before its commit, so that a test can cancel it or race it deterministically.
 */
public final class BlockedQuery
        implements AutoCloseable
{
    /**
     * A predicate for the query's SQL. It is always true, and its first evaluation blocks.
     */
    public static final String BLOCK = "block_until_released()";

    private static final long TIMEOUT_MINUTES = 5;
    private static final AtomicLong NEXT_ID = new AtomicLong();
    private static final Map<Long, BlockedQuery> STARTING_QUERIES = new ConcurrentHashMap<>();

    private final QueryRunner queryRunner;
    private final CompletableFuture<QueryId> blockedQueryId = new CompletableFuture<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private final CompletableFuture<MaterializedResult> result;

    public static void installFunction(QueryRunner queryRunner)
    {
        queryRunner.addFunctions(InternalFunctionBundle.builder().scalars(BlockedQuery.class).build());
    }

    /**
     * Starts {@code sql} in the background, and returns once it is blocked in {@link #BLOCK}.
     */
    public static BlockedQuery start(QueryRunner queryRunner, Session session, String sql)
    {
        checkArgument(sql.contains(BLOCK), "sql does not contain %s: %s", BLOCK, sql);
        BlockedQuery query = new BlockedQuery(queryRunner, session, sql);
        getFutureValue(CompletableFuture.anyOf(query.blockedQueryId, query.result).orTimeout(TIMEOUT_MINUTES, MINUTES));
        checkState(query.blockedQueryId.isDone(), "Query finished without evaluating %s: %s", BLOCK, sql);
        return query;
    }

    private BlockedQuery(QueryRunner queryRunner, Session session, String sql)
    {
        this.queryRunner = queryRunner;
        long id = NEXT_ID.getAndIncrement();
        STARTING_QUERIES.put(id, this);
        String boundSql = sql.replace(BLOCK, "block_until_released(%s)".formatted(id));
        this.result = CompletableFuture.supplyAsync(() -> queryRunner.execute(session, boundSql), task -> Thread.ofPlatform().daemon().start(task));
    }

    /**
     * Releases the query, and returns its result or throws its failure.
     */
    public MaterializedResult finish()
    {
        close();
        return getFutureValue(result.orTimeout(TIMEOUT_MINUTES, MINUTES));
    }

    /**
     * Cancels the query, which {@link #finish} then reports.
     */
    public void cancel()
    {
        queryRunner.getCoordinator().getDispatchManager().cancelQuery(blockedQueryId.join());
    }

    @Override
    public void close()
    {
        released.complete(null);
    }

    @ScalarFunction(value = "block_until_released", deterministic = false)
    @SqlType(BOOLEAN)
    public static boolean blockUntilReleased(ConnectorSession session, @SqlType(BIGINT) long id)
    {
        // only one driver blocks, so that the workers keep threads for other queries
        BlockedQuery query = STARTING_QUERIES.remove(id);
        if (query != null) {
            query.blockedQueryId.complete(new QueryId(session.getQueryId()));
            getFutureValue(query.released);
        }
        return true;
    }
}
