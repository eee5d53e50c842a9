package io.trinoretention.benchmark;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.trinoretention.benchmark.BenchmarkQuery.Category;
import io.trinoretention.cli.dashboard.ExploreQueries;
import io.trinoretention.cli.dashboard.SupersetImport;
import io.trinoretention.launcher.Polling;
import io.trinoretention.launcher.server.LocalSuperset;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import static com.google.common.base.Preconditions.checkState;

/**
 * The dashboard: its queries, and the time until it shows its heat map in a real Superset and browser, which must be on the path.
 */
final class DashboardCases
{
    private static final int LOAD_COUNT = 4;
    private static final Duration LOAD_TIMEOUT = Duration.ofMinutes(10);
    private static final String IS_LOADING_SCRIPT = "return document.querySelector('.chart-slice .loading') !== null";
    private static final By FIRST_CELL = By.xpath("//div[contains(@class, 'chart-slice')][.//a[starts-with(normalize-space(), 'Retention by day')]]//td");

    private DashboardCases() {}

    static List<BenchmarkCase> createCases()
    {
        return List.of(
                new BenchmarkCase("explore-tab", DashboardCases::measureExploreTab),
                new BenchmarkCase("first-paint", DashboardCases::measureFirstPaint));
    }

    /**
     * Times the query of each chart of the Explore tab on a store, through JDBC. The first timing is their sum.
     */
    private static List<Timing> measureExploreTab(BenchmarkContext context)
            throws IOException, SQLException
    {
        InputColumns input = NamedEventSql.INPUT.withTime("event_timestamp", NamedEventSql.INPUT.dayExpression());
        new DeclaredSource("explore", input, ", event_name = 'event_name'").ensureStore(context);
        Map<String, String> queries = ExploreQueries.build(context.trino().getConnection(), "retention", "explore", NamedEventSql.RARE, NamedEventSql.RAREST);
        List<Timing> timings = new ArrayList<>();
        for (Map.Entry<String, String> query : queries.entrySet()) {
            timings.addAll(context.timer().measureInterleaved(List.of(new BenchmarkQuery(Category.PLUGIN, query.getKey(), query.getValue()))));
        }
        timings.addFirst(new Timing(
                new BenchmarkQuery(Category.PLUGIN, "all charts in turn", String.join(";\n", queries.values())),
                timings.stream().mapToDouble(Timing::seconds).sum(),
                timings.stream().mapToDouble(Timing::cpuSeconds).sum(),
                timings.stream().mapToLong(Timing::peakBytes).max().orElseThrow(),
                timings.stream().mapToLong(Timing::bytesRead).sum()));
        return timings;
    }

    private static List<Timing> measureFirstPaint(BenchmarkContext context)
            throws IOException, InterruptedException, SQLException
    {
        DeclaredSourceCases.declareSource(context, FunctionCases.BASE, DeclaredSourceCases.ALL_DAYS, ", segments = ARRAY['segment_8']");
        Path homeDirectory = Files.createTempDirectory("trino-retention-superset");
        Path dashboardDirectory = Files.createDirectory(homeDirectory.resolve("dashboards"));
        URI trinoUri = URI.create("trino://superset@127.0.0.1:" + context.trinoPort());
        SupersetImport dashboard = new SupersetImport(context.trino().getConnection(), "retention", "benchmark", trinoUri);
        dashboard.write(dashboardDirectory.resolve("benchmark.zip"));
        try (LocalSuperset superset = new LocalSuperset(homeDirectory, 0, context.trinoPort(), dashboardDirectory)) {
            superset.awaitStartup();
            ChromeDriver browser = SupersetBrowser.start();
            try {
                SupersetBrowser.signIn(browser, superset);
                String url = "%s/superset/dashboard/%s/".formatted(superset.getUrl(), dashboard.getSlug());
                Timing live = measurePageLoad(browser, url, "without a store");
                DeclaredSourceCases.setStore(context, "benchmark", DeclaredSourceCases.STORE, true);
                return List.of(measurePageLoad(browser, url, "with a store"), live);
            }
            finally {
                browser.quit();
            }
        }
        finally {
            MoreFiles.deleteRecursively(homeDirectory, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private static Timing measurePageLoad(ChromeDriver browser, String url, String label)
            throws IOException, InterruptedException
    {
        List<Timing> timings = new ArrayList<>();
        while (timings.size() < LOAD_COUNT) {
            long startNanos = System.nanoTime();
            browser.get(url);
            browser.findElement(FIRST_CELL);
            timings.add(new Timing(new BenchmarkQuery(Category.PLUGIN, label, url), (System.nanoTime() - startNanos) / 1e9, 0, 0));
            // the other charts would slow the next load
            boolean loaded = Polling.waitUntil(LOAD_TIMEOUT, () -> Boolean.FALSE.equals(browser.executeScript(IS_LOADING_SCRIPT)));
            checkState(loaded, "The charts of %s did not load within %s", url, LOAD_TIMEOUT);
        }
        return QueryTimer.getWarmMedian(timings);
    }
}
