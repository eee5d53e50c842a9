package io.trinoretention.tests.product;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.trinoretention.core.aggregation.GroupedValueAggregator;
import io.trinoretention.core.analysis.AnalysisExecution;
import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.sample.SampleData;
import io.trinoretention.launcher.server.LocalServer;
import io.trinoretention.launcher.server.ServerOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

import static io.trinoretention.tests.product.JdbcRows.queryRows;
import static io.trinoretention.tests.product.TestingServers.createTempDirectory;
import static io.trinoretention.tests.product.TestingServers.dumpClassHistogram;
import static org.assertj.core.api.Assertions.assertThat;

@Tag("soak")
final class TestSustainedLoad
{
    private static final int CLIENT_COUNT = 20;
    private static final Pattern TOTAL_BYTES = Pattern.compile("Total +\\d+ +(\\d+)");
    private static final Pattern PLUGIN_INSTANCE_COUNT = Pattern.compile("(\\d+) +\\d+ +\\S*io\\.trinoretention\\.");

    private static final String EVENTS = "FROM app.early_events";
    private static final List<String> QUERIES = List.of(
            "SELECT * FROM TABLE(retention(TABLE(SELECT retention_activity(user_id, dt) AS activity %s GROUP BY retention_shard(user_id)), 'day', 30))"
                    .formatted(EVENTS),
            """
            SELECT * FROM TABLE(retention(
                source => TABLE(SELECT * %s), granularity => 'week', max_offset => 4,
                segment_by => DESCRIPTOR(country), mode => 'streak'))""".formatted(EVENTS),
            "SELECT to_hex(md5(retention_merge(activity))) FROM (SELECT retention_activity(user_id, event_time, 'second') AS activity %s GROUP BY dt)"
                    .formatted(EVENTS));

    @Test
    void testResultsAndHeapUnderLoad()
            throws Exception
    {
        // Trino's query history would otherwise grow for a quarter of an hour
        ServerOptions options = ServerOptions.of(createTempDirectory())
                .withProperties("query.min-expire-age=1s", "query.max-history=10", "task.info.max-age=10s");
        SampleData.writeFiles(options.dataDirectory());
        try (LocalServer server = LocalServer.start(options); SqlClient client = server.connect()) {
            SampleData.registerEvents(client);
            // in one directory, because Hive retains each query's directory listings until they fill 100 MB
            client.execute("CREATE TABLE app.early_events WITH (bucketed_by = ARRAY['user_id'], bucket_count = 8) " +
                    "AS SELECT * FROM app.events WHERE dt < '2024-02-15'");
            Map<String, Multiset<List<Object>>> expectedResults = new HashMap<>();
            for (String query : QUERIES) {
                expectedResults.put(query, HashMultiset.create(queryRows(client, query)));
            }

            runClients(server, expectedResults, Duration.ofMinutes(1));
            long heapBytesBefore = measureLiveHeapBytes(server);
            int queryCount = runClients(server, expectedResults, Duration.ofMinutes(3));
            long heapBytesAfter = measureLiveHeapBytes(server);

            System.out.printf("%s queries; live heap %s bytes before them and %s after%n", queryCount, heapBytesBefore, heapBytesAfter);
            assertThat(queryCount).isGreaterThan(CLIENT_COUNT * 5);
            // Trino's statistics and idle threads vary by a few megabytes
            assertThat(heapBytesAfter - heapBytesBefore).as("growth in bytes").isLessThan(8_000_000 + queryCount * 10_000L);
            String histogram = dumpClassHistogram(server);
            assertThat(histogram).doesNotContain(GroupedValueAggregator.class.getName() + "\n", AnalysisExecution.class.getName() + "\n");
            assertThat(PLUGIN_INSTANCE_COUNT.matcher(histogram).results().map(match -> Integer.parseInt(match.group(1))))
                    .as("instances of each class of the plugin")
                    .isNotEmpty()
                    .allMatch(instances -> instances < CLIENT_COUNT * 5);
        }
    }

    private static int runClients(LocalServer server, Map<String, Multiset<List<Object>>> expectedResults, Duration duration)
            throws InterruptedException, ExecutionException
    {
        Instant end = Instant.now().plus(duration);
        AtomicInteger queryCount = new AtomicInteger();
        Callable<Void> loop = () -> {
            try (SqlClient client = server.connect()) {
                while (Instant.now().isBefore(end)) {
                    String query = QUERIES.get(queryCount.getAndIncrement() % QUERIES.size());
                    assertThat(HashMultiset.create(queryRows(client, query))).isNotEmpty().isEqualTo(expectedResults.get(query));
                }
            }
            return null;
        };
        try (ExecutorService executor = Executors.newFixedThreadPool(CLIENT_COUNT)) {
            for (Future<Void> client : executor.invokeAll(Collections.nCopies(CLIENT_COUNT, loop))) {
                client.get();
            }
        }
        return queryCount.get();
    }

    private static long measureLiveHeapBytes(LocalServer server)
            throws IOException, InterruptedException
    {
        // until Trino has expired the finished tasks
        Thread.sleep(Duration.ofSeconds(15));
        return TOTAL_BYTES.matcher(dumpClassHistogram(server)).results()
                .map(match -> Long.parseLong(match.group(1)))
                .findFirst()
                .orElseThrow();
    }
}
