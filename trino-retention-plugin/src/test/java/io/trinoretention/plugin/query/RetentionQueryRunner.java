package io.trinoretention.plugin.query;

import com.google.common.base.Suppliers;
import com.google.common.reflect.Reflection;
import io.airlift.log.Level;
import io.airlift.log.Logging;
import io.trino.Session;
import io.trino.execution.FailureInjector;
import io.trino.plugin.exchange.filesystem.FileSystemExchangePlugin;
import io.trino.plugin.hive.HivePlugin;
import io.trino.plugin.iceberg.IcebergPlugin;
import io.trino.spi.security.Identity;
import io.trino.sql.SqlPath;
import io.trino.testing.DistributedQueryRunner;
import io.trino.testing.QueryRunner;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.server.NodeLayout;
import io.trinoretention.launcher.server.ServerOptions;
import io.trinoretention.plugin.RetentionPlugin;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

import static com.google.inject.multibindings.OptionalBinder.newOptionalBinder;
import static io.trino.testing.TestingSession.testSessionBuilder;

/**
 * A coordinator and three workers in this JVM, with the catalogs retention, hive and iceberg. Run {@link #main} to query it by hand.
 */
public final class RetentionQueryRunner
{
    /**
     * The directory that {@code local:///} stands for in the Hive and Iceberg catalogs.
     */
    public static final Path DATA_DIRECTORY = createDataDirectory();
    public static final Path SOURCES_DIRECTORY = DATA_DIRECTORY.resolve("sources");

    private static final Supplier<QueryRunner> SHARED_RUNNER = Suppliers.memoize(() -> ignoreClose(start()));

    private RetentionQueryRunner() {}

    public static void main(String[] args)
    {
        System.out.println("Trino is at " + getShared().getCoordinator().getBaseUrl());
    }

    /**
     * Starting a cluster takes longer than most test classes, so they share one that runs until the JVM exits.
     */
    public static QueryRunner getShared()
    {
        return SHARED_RUNNER.get();
    }

    // AbstractTestQueryFramework closes its runner after each class
    private static QueryRunner ignoreClose(QueryRunner runner)
    {
        return Reflection.newProxy(QueryRunner.class, (_, method, arguments) -> {
            try {
                return method.getName().equals("close") ? null : method.invoke(runner, arguments);
            }
            catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }

    private static QueryRunner start()
    {
        Logging.initialize().setRootLevel(Level.WARN);
        Session session = testSessionBuilder()
                .setCatalog("hive")
                .setSchema("test")
                .setIdentity(Identity.ofUser("admin"))
                // fewer threads for each task make the many small queries of these tests faster
                .setSystemProperty("task_concurrency", "2")
                .setPath(SqlPath.buildPath("retention.system", Optional.empty()))
                .build();
        Path accessRules = ProjectFiles.resolve("trino-retention-plugin/src/test/resources/rules.json");
        try {
            QueryRunner runner = DistributedQueryRunner.builder(session)
                    .setWorkerCount(3)
                    .addCoordinatorProperty("node-scheduler.include-coordinator", "false")
                    .addExtraProperty("spiller-spill-path", DATA_DIRECTORY.resolve("spill").toString())
                    .addExtraProperty("spiller-max-used-space-threshold", "1.0")
                    // a query with spill_enabled always spills
                    .addExtraProperty("memory-revoking-threshold", "0.0")
                    .addExtraProperty("memory-revoking-target", "0.0")
                    .addExtraProperty("retry-initial-delay", "10ms")
                    .setSystemAccessControl("file", Map.of("security.config-file", accessRules.toString()))
                    .setAdditionalModule(binder -> newOptionalBinder(binder, FailureInjector.class).setBinding().toInstance(new FirstAttemptFailureInjector()))
                    .build();
            installPlugins(runner);
            return runner;
        }
        catch (Exception e) {
            throw new IllegalStateException("Failed to start the test cluster", e);
        }
    }

    private static void installPlugins(QueryRunner runner)
    {
        runner.installPlugin(new FileSystemExchangePlugin());
        runner.loadExchangeManager("filesystem", Map.of("exchange.base-directories", DATA_DIRECTORY.resolve("exchange").toString()));
        BlockedQuery.installFunction(runner);

        runner.installPlugin(new RetentionPlugin());
        runner.createCatalog("retention", "retention", Map.of("retention.sources-dir", SOURCES_DIRECTORY.toString()));
        runner.installPlugin(new HivePlugin());
        runner.installPlugin(new IcebergPlugin());
        for (String connector : List.of("hive", "iceberg")) {
            runner.createCatalog(connector, connector, NodeLayout.catalogProperties(connector, ServerOptions.of(DATA_DIRECTORY)));
            runner.execute("CREATE SCHEMA %s.test".formatted(connector));
        }
        // reads the metastore of the catalog iceberg, to which it redirects those tables
        Map<String, String> redirectingProperties = new HashMap<>(NodeLayout.catalogProperties("hive", ServerOptions.of(DATA_DIRECTORY)));
        redirectingProperties.put("hive.metastore.catalog.dir", "local:///iceberg");
        redirectingProperties.put("hive.iceberg-catalog-name", "iceberg");
        runner.createCatalog("redirecting_hive", "hive", redirectingProperties);
    }

    private static Path createDataDirectory()
    {
        try {
            return Files.createTempDirectory(ProjectFiles.resolve("trino-retention-plugin/target"), "cluster");
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
