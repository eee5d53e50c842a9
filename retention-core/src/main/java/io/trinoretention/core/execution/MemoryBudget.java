package io.trinoretention.core.execution;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.SqlText;

import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

import static io.trinoretention.core.RetentionException.insufficientResources;
import static io.trinoretention.core.RetentionException.limitExceeded;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

/**
 * Bounds the memory of the table function calls on one node. Trino does not track that memory, and does not notify a call of a
 * cancellation or a paused client, so the budget owns each call's state. A call's peak size is unknown until it finishes.
 * <ul>
 * <li>One call may grow to the limit. The later calls of the same query run while they hold a quarter of the limit together.
 * <li>Above the limit, idle queries are evicted. Only the oldest large query and the small queries run; the others wait.
 * <li>Above 1.5 times the limit, the youngest queries are evicted. The oldest large query never is.
 * </ul>
 */
public final class MemoryBudget
{
    // A runnable call is scheduled again much sooner than this
    private static final long IDLE_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(2);
    // How long a call waits for a call of its own query that does not run, such as the probe side of a join
    private static final long DEADLOCK_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(60);

    // Divisors of the limit
    private static final int SMALL_QUERY_DIVISOR = 16;
    private static final int SMALL_QUERY_POOL_DIVISOR = 4;
    private static final int SIBLING_POOL_DIVISOR = 4;
    private static final int OVERCOMMIT_DIVISOR = 2;

    private static final Comparator<Query> OLDEST_FIRST = Comparator.<Query, Instant>comparing(query -> query.startTime).thenComparing(query -> query.id);

    private final LongSupplier nanoClock;
    // Weak, so that a call which the engine has dropped is freed without memory pressure
    private final Set<Lease<?>> leases = Collections.newSetFromMap(new WeakHashMap<>());
    private long nextSequence;

    public MemoryBudget(LongSupplier nanoClock)
    {
        this.nanoClock = requireNonNull(nanoClock, "nanoClock is null");
    }

    public synchronized <T> Lease<T> createLease(String queryId, Instant queryStartTime, T state, ExecutionLimits limits)
    {
        Query query = leases.stream()
                .map(lease -> lease.query)
                .filter(candidate -> candidate.id.equals(queryId))
                .findAny()
                .orElseGet(() -> new Query(queryId, queryStartTime, nanoClock.getAsLong()));
        Lease<T> lease = new Lease<>(query, nextSequence++, state, limits);
        leases.add(lease);
        return lease;
    }

    private boolean admit(Lease<?> lease, long now)
    {
        // where catalogs disagree, the largest limit is the node's
        long limit = leases.stream().mapToLong(each -> each.limits.maxBytes()).max().orElseThrow();
        long totalBytes = sumBytes();
        if (totalBytes <= limit / SIBLING_POOL_DIVISOR) {
            return true;
        }
        if (totalBytes > limit) {
            evictIdleQueries(lease.query, limit, now);
            evictYoungestQueries(limit);
            lease.checkNotEvicted();
            if (!admitQuery(lease.query, limit)) {
                // a query that waits for another one is not idle
                lease.query.lastActiveNanos = now;
                return false;
            }
        }
        return admitWithinQuery(lease, limit, now);
    }

    private boolean admitQuery(Query query, long limit)
    {
        if (sumBytes() <= limit) {
            return true;
        }
        Map<Query, Long> bytesByQuery = sumBytesByQuery();
        boolean small = isSmall(bytesByQuery.get(query), limit);
        List<Query> sameSizeClass = bytesByQuery.keySet().stream()
                .filter(other -> isSmall(bytesByQuery.get(other), limit) == small)
                .toList();
        if (small && sameSizeClass.stream().mapToLong(bytesByQuery::get).sum() <= limit / SMALL_QUERY_POOL_DIVISOR) {
            return true;
        }
        return Collections.min(sameSizeClass, OLDEST_FIRST) == query;
    }

    private boolean admitWithinQuery(Lease<?> lease, long limit, long now)
    {
        List<Lease<?>> siblings = findLeases(lease.query);
        // an idle call may be blocked by a later one, so priority passes to the first that the engine still schedules
        Lease<?> priorityLease = siblings.stream()
                .filter(sibling -> sibling.running || now - sibling.lastScheduledNanos < IDLE_TIMEOUT_NANOS)
                .findFirst()
                .orElseThrow();
        long queryBytes = siblings.stream().mapToLong(sibling -> sibling.reservedBytes).sum();
        if (queryBytes - priorityLease.reservedBytes <= limit / SIBLING_POOL_DIVISOR) {
            return true;
        }
        if (lease != priorityLease) {
            return false;
        }
        if (lease == siblings.get(0) || queryBytes <= limit) {
            return true;
        }
        if (isIdle(lease.query, now, DEADLOCK_TIMEOUT_NANOS)) {
            throw limitExceeded(("The calls of this query need more than %s at the same time on one node, and retention.max-memory-per-node allows %s. " +
                    "Run them as separate queries, and read the rows without long pauses. %s")
                    .formatted(SqlText.formatDataSize(queryBytes), SqlText.formatDataSize(limit), lease.limits.memoryAdvice().getText()));
        }
        return false;
    }

    private void evictIdleQueries(Query requester, long limit, long now)
    {
        Map<Query, Long> bytesByQuery = sumBytesByQuery();
        List<Query> idleQueries = bytesByQuery.keySet().stream()
                .filter(query -> query != requester && bytesByQuery.get(query) > 0 && isIdle(query, now, IDLE_TIMEOUT_NANOS))
                .sorted(comparingLong(query -> query.lastActiveNanos - now))
                .toList();
        evictUntilWithin(limit, idleQueries, "This call was idle, for example because its client stopped reading, " +
                "and other queries needed its memory (retention.max-memory-per-node). Run it again, and read its rows without long pauses");
    }

    private void evictYoungestQueries(long limit)
    {
        Map<Query, Long> bytesByQuery = sumBytesByQuery();
        // large before small, and old before young, so that the first is the one to keep
        List<Query> queries = bytesByQuery.keySet().stream()
                .filter(query -> bytesByQuery.get(query) > 0)
                .sorted(Comparator.<Query, Boolean>comparing(query -> isSmall(bytesByQuery.get(query), limit)).thenComparing(OLDEST_FIRST))
                .toList();
        List<Query> candidates = queries.stream()
                .skip(1)
                .sorted(Comparator.<Query, Boolean>comparing(query -> isSmall(bytesByQuery.get(query), limit)).thenComparing(OLDEST_FIRST.reversed()))
                .toList();
        String message = "Other running queries need the %s that retention.max-memory-per-node allows on this node. Try again when they have finished"
                .formatted(SqlText.formatDataSize(limit));
        evictUntilWithin(limit + limit / OVERCOMMIT_DIVISOR, candidates, message);
    }

    private void evictUntilWithin(long maxBytes, List<Query> candidates, String message)
    {
        for (Query query : candidates) {
            if (sumBytes() <= maxBytes) {
                return;
            }
            for (Lease<?> lease : findLeases(query)) {
                lease.evictionMessage = Optional.of(message);
                lease.close();
            }
        }
    }

    private boolean isIdle(Query query, long now, long timeoutNanos)
    {
        return now - query.lastActiveNanos >= timeoutNanos && findLeases(query).stream().noneMatch(lease -> lease.running);
    }

    private static boolean isSmall(long queryBytes, long limit)
    {
        return queryBytes <= limit / SMALL_QUERY_DIVISOR;
    }

    private List<Lease<?>> findLeases(Query query)
    {
        return leases.stream()
                .filter(lease -> lease.query == query)
                .sorted(comparingLong(lease -> lease.sequence))
                .toList();
    }

    private long sumBytes()
    {
        return leases.stream().mapToLong(lease -> lease.reservedBytes).sum();
    }

    private Map<Query, Long> sumBytesByQuery()
    {
        return leases.stream().collect(groupingBy(lease -> lease.query, summingLong(lease -> lease.reservedBytes)));
    }

    private static final class Query
    {
        private final String id;
        private final Instant startTime;
        private long lastActiveNanos;

        private Query(String id, Instant startTime, long now)
        {
            this.id = requireNonNull(id, "id is null");
            this.startTime = requireNonNull(startTime, "startTime is null");
            this.lastActiveNanos = now;
        }
    }

    /**
     * The only reference to a call's state. The call must not retain the state between steps.
     */
    public final class Lease<T>
    {
        private final Query query;
        private final long sequence;
        private final ExecutionLimits limits;
        private T state;
        private long reservedBytes;
        private boolean running;
        private long lastScheduledNanos = nanoClock.getAsLong();
        private Optional<String> evictionMessage = Optional.empty();

        private Lease(Query query, long sequence, T state, ExecutionLimits limits)
        {
            this.query = query;
            this.sequence = sequence;
            this.state = requireNonNull(state, "state is null");
            this.limits = requireNonNull(limits, "limits is null");
        }

        /**
         * Starts a step. Returns empty if the call must wait for memory and then try again.
         *
         * @throws RetentionException if the call was evicted, or its query can never fit
         */
        public Optional<T> acquire()
        {
            synchronized (MemoryBudget.this) {
                checkNotEvicted();
                lastScheduledNanos = nanoClock.getAsLong();
                running = admit(this, lastScheduledNanos);
                return running ? Optional.of(state) : Optional.empty();
            }
        }

        /**
         * Ends a step, after which the state retains {@code retainedBytes}.
         */
        public void release(long retainedBytes)
        {
            limits.checkMemory(retainedBytes);
            synchronized (MemoryBudget.this) {
                reservedBytes = retainedBytes;
                endStep();
            }
        }

        public void close()
        {
            synchronized (MemoryBudget.this) {
                state = null;
                leases.remove(this);
                endStep();
            }
        }

        private void endStep()
        {
            running = false;
            lastScheduledNanos = nanoClock.getAsLong();
            query.lastActiveNanos = lastScheduledNanos;
        }

        private void checkNotEvicted()
        {
            if (evictionMessage.isPresent()) {
                throw insufficientResources(evictionMessage.get());
            }
        }
    }
}
