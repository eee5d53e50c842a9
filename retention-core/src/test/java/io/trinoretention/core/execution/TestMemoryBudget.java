package io.trinoretention.core.execution;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.RetentionException.Kind;
import io.trinoretention.core.execution.MemoryBudget.Lease;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestMemoryBudget
{
    private static final ExecutionLimits LIMITS = new ExecutionLimits(1, 1, 100 << 20);

    private final AtomicLong clock = new AtomicLong();
    private final MemoryBudget budget = new MemoryBudget(clock::get);

    @Test
    void testLongestIdleQueryIsEvicted()
    {
        Lease<String> oldest = allocate(1, 40);
        advanceClock(1);
        Lease<String> younger = allocate(2, 40);
        advanceClock(5);
        assertThat(allocate(3, 40).acquire()).isPresent();
        assertThat(younger.acquire()).isPresent();
        assertFails(oldest::acquire, Kind.INSUFFICIENT_RESOURCES, "This call was idle");
    }

    @Test
    void testCallWaitsForIdleTimeoutOfOlderQuery()
    {
        Lease<String> abandoned = allocate(1, 80);
        Lease<String> next = allocate(2, 40);
        assertThat(next.acquire()).isEmpty();
        advanceClock(2);
        assertThat(next.acquire()).isPresent();
        assertFails(abandoned::acquire, Kind.INSUFFICIENT_RESOURCES, "This call was idle");
    }

    @Test
    void testOldestQueryRunsWhileYoungerWaitsWithoutTimeout()
    {
        // the start time of the query decides, not the order of the leases
        Lease<String> younger = allocate(2, 60);
        Lease<String> oldest = allocate(1, 60);
        assertWaitsUntilClosed(younger, oldest, 80);
    }

    @Test
    void testCallsOfOneQueryWaitWithoutTimeout()
    {
        Lease<String> first = allocate(1, 30);
        Lease<String> second = allocate(1, 30);
        assertWaitsUntilClosed(second, first, 100);
    }

    @Test
    void testRunningStepIsNotIdle()
    {
        Lease<String> running = allocate(1, 80);
        assertThat(running.acquire()).isPresent();
        Lease<String> next = allocate(2, 40);
        advanceClock(100);
        assertThat(next.acquire()).isEmpty();
        running.release(80 << 20);
        assertThat(running.acquire()).isPresent();
    }

    @Test
    void testSmallQueryDoesNotWaitForLargeQueries()
    {
        allocate(1, 60);
        Lease<String> waiting = allocate(2, 60);
        assertThat(waiting.acquire()).isEmpty();
        Lease<String> small = allocate(3, 5);
        step(small, 7);
        // above a sixteenth of the limit, it is large
        assertThat(small.acquire()).isEmpty();
    }

    @Test
    void testSmallQueriesShareBoundedPool()
    {
        allocate(1, 100);
        List<Lease<String>> small = List.of(allocate(2, 6), allocate(3, 6), allocate(4, 6), allocate(5, 6), allocate(6, 6));
        assertThat(small.get(1).acquire()).isEmpty();
        assertThat(small.get(0).acquire()).isPresent();
        small.get(0).close();
        assertThat(small.get(4).acquire()).isPresent();
    }

    @Test
    void testYoungestLargeQueryIsEvictedAboveOvercommitLimit()
    {
        Lease<String> oldest = allocate(1, 10);
        Lease<String> middle = allocate(2, 40);
        Lease<String> youngest = allocate(3, 40);
        Lease<String> small = allocate(4, 1);
        step(oldest, 90);
        step(oldest, 100);
        assertFails(youngest::acquire, Kind.INSUFFICIENT_RESOURCES, "Other running queries need the 100MB");
        assertThat(small.acquire()).isPresent();
        assertThat(middle.acquire()).isEmpty();
    }

    @Test
    void testBlockedCallPassesPriorityWithinQuery()
    {
        Lease<String> probe = allocate(1, 40);
        Lease<String> build = allocate(1, 40);
        assertThat(build.acquire()).isEmpty();
        advanceClock(2);
        step(build, 60);
        build.close();
        assertThat(probe.acquire()).isPresent();
    }

    @Test
    void testQueryWhoseCallsNeverFitTogether()
    {
        Lease<String> probe = allocate(1, 60);
        Lease<String> build = allocate(1, 60);
        advanceClock(59);
        assertThat(build.acquire()).isEmpty();
        advanceClock(1);
        assertFails(build::acquire, Kind.LIMIT_EXCEEDED, "need more than 120MB at the same time");
        assertThat(probe.acquire()).isPresent();
    }

    @Test
    void testPausedQueryWithWaitingCallIsEvicted()
    {
        Lease<String> paused = allocate(1, 60);
        Lease<String> waiting = allocate(1, 60);
        advanceClock(2);
        assertThat(waiting.acquire()).isEmpty();
        assertThat(allocate(2, 20).acquire()).isPresent();
        assertFails(paused::acquire, Kind.INSUFFICIENT_RESOURCES, "This call was idle");
        assertFails(waiting::acquire, Kind.INSUFFICIENT_RESOURCES, "This call was idle");
    }

    @Test
    void testCallThatNeverFits()
    {
        assertFails(() -> allocate(1, 101), Kind.LIMIT_EXCEEDED, "allows 100MB, so a retry will fail too");
        assertThatThrownBy(() -> LIMITS.withMemoryAdvice(MemoryAdvice.REFRESH).withoutCellLimit().checkMemory(101 << 20))
                .hasMessageContaining("Declare the source with fewer segment values")
                .hasMessageNotContaining("by_shard");
    }

    @Test
    void testRandomScheduleOfOneQueryFinishesWithinBound()
    {
        Random random = new Random(1);
        List<Lease<String>> leases = new ArrayList<>();
        List<Integer> megabytes = new ArrayList<>();
        for (int call = 0; call < 16; call++) {
            leases.add(allocate(1, 0));
            megabytes.add(0);
        }
        for (int step = 0; step < 100_000 && !leases.isEmpty(); step++) {
            clock.addAndGet(Duration.ofMillis(5).toNanos());
            int call = random.nextInt(leases.size());
            if (leases.get(call).acquire().isEmpty()) {
                continue;
            }
            if (megabytes.get(call) == 100) {
                leases.remove(/* index */ call).close();
                megabytes.remove(/* index */ call);
                continue;
            }
            megabytes.set(call, megabytes.get(call) + 1);
            leases.get(call).release((long) megabytes.get(call) << 20);
            assertThat(megabytes.stream().mapToInt(Integer::intValue).sum()).isLessThanOrEqualTo(126);
        }
        assertThat(leases).isEmpty();
    }

    private void assertWaitsUntilClosed(Lease<String> waiting, Lease<String> holder, long holderMegabytes)
    {
        for (int second = 0; second < 600; second++) {
            step(holder, holderMegabytes);
            advanceClock(1);
            assertThat(waiting.acquire()).isEmpty();
        }
        holder.close();
        assertThat(waiting.acquire()).isPresent();
    }

    private Lease<String> allocate(int queryNumber, long megabytes)
    {
        Lease<String> lease = budget.createLease("query_" + queryNumber, Instant.ofEpochSecond(queryNumber), "state", LIMITS);
        step(lease, megabytes);
        return lease;
    }

    private static void step(Lease<String> lease, long megabytes)
    {
        assertThat(lease.acquire()).contains("state");
        lease.release(megabytes << 20);
    }

    private void advanceClock(int seconds)
    {
        clock.addAndGet(Duration.ofSeconds(seconds).toNanos());
    }

    private static void assertFails(ThrowingCallable call, Kind kind, String message)
    {
        assertThatThrownBy(call)
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(RetentionException.class, e -> assertThat(e.getKind()).isEqualTo(kind));
    }
}
