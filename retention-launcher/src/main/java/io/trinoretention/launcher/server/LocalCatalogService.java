package io.trinoretention.launcher.server;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoretention.launcher.Polling;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.server.Processes.LoggedProcess;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

import static io.trinoretention.launcher.ProjectFiles.TOOLS;
import static io.trinoretention.launcher.server.Processes.findFreePort;

/**
 * A service on loopback that holds the metadata of an Iceberg catalog, with its tables on local disk. {@code bin/test catalogs} installs the programs.
 */
public final class LocalCatalogService
        implements AutoCloseable
{
    private static final List<String> JAVA_COMMAND = List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xmx1g", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    // PostgreSQL refuses to run as root, so it runs as another user of a new user namespace
    private static final List<String> NON_ROOT_COMMAND = List.of("unshare", "--map-user=65534", "--map-group=65534");

    private final LoggedProcess service;
    private final Map<String, String> catalogProperties;

    public static LocalCatalogService startHiveMetastore(Path directory)
            throws IOException, InterruptedException
    {
        int port = findFreePort(0);
        List<String> command = ImmutableList.<String>builder()
                .addAll(JAVA_COMMAND)
                .add("-Dmetastore.thrift.bind.host=127.0.0.1")
                .add("-Dmetastore.warehouse.dir=" + createWarehouse(directory))
                // The published jars have no schema scripts. The generated schema lacks the tables of locks, which only the housekeeping leader needs.
                .add("-Ddatanucleus.schema.autoCreateAll=true", "-Dmetastore.schema.verification=false")
                .add("-Dmetastore.housekeeping.leader.election=host", "-Dmetastore.housekeeping.leader.hostname=none")
                // the defaults are classes of Hive's query engine
                .add("-Dmetastore.expression.proxy=org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy")
                .add("-Dmetastore.task.threads.always=org.apache.hadoop.hive.metastore.events.EventCleanerTask")
                .add("-cp", Files.readString(TOOLS.resolve("hive-metastore.classpath")))
                .add("org.apache.hadoop.hive.metastore.HiveMetaStore", "-p", String.valueOf(port))
                .build();
        return start("The Hive metastore", directory, command, () -> isListening(port), Map.of(
                "iceberg.catalog.type", "hive_metastore",
                "iceberg.hive-catalog.locking-enabled", "false",
                "hive.metastore.uri", "thrift://127.0.0.1:" + port,
                "hive.metastore.thrift.client.read-timeout", "2m"));
    }

    public static LocalCatalogService startRestCatalog(Path directory)
            throws IOException, InterruptedException
    {
        int port = findFreePort(0);
        List<String> command = ImmutableList.<String>builder()
                .addAll(JAVA_COMMAND)
                .add("-cp", Files.readString(TOOLS.resolve("rest-catalog.classpath")))
                .add(ProjectFiles.resolve("retention-server/rest-catalog/RestCatalogMain.java").toString(), String.valueOf(port), createWarehouse(directory))
                .build();
        return start("The REST catalog", directory, command, () -> isListening(port), Map.of(
                "iceberg.catalog.type", "rest",
                "iceberg.rest-catalog.uri", "http://127.0.0.1:" + port));
    }

    public static LocalCatalogService startPostgreSql(Path directory)
            throws IOException, InterruptedException
    {
        int port = findFreePort(0);
        List<String> command = ImmutableList.<String>builder()
                .addAll(NON_ROOT_COMMAND)
                .add(ProjectFiles.resolve("retention-server/jdbc-catalog/start.sh").toString())
                .add(TOOLS.resolve("postgresql/bin").toString(), String.valueOf(port))
                .build();
        Path pidFile = directory.resolve("database/postmaster.pid");
        return start("PostgreSQL", directory, command, () -> isListening(port) && Files.readString(pidFile).contains("\nready"), Map.of(
                "iceberg.catalog.type", "jdbc",
                "iceberg.jdbc-catalog.catalog-name", "local",
                "iceberg.jdbc-catalog.driver-class", "org.postgresql.Driver",
                "iceberg.jdbc-catalog.connection-url", "jdbc:postgresql://127.0.0.1:%s/postgres".formatted(port),
                "iceberg.jdbc-catalog.connection-user", "postgres",
                "iceberg.jdbc-catalog.default-warehouse-dir", createWarehouse(directory)));
    }

    public static LocalCatalogService startNessie(Path directory)
            throws IOException, InterruptedException
    {
        int port = findFreePort(0);
        List<String> command = ImmutableList.<String>builder()
                .addAll(JAVA_COMMAND)
                .add("-Dquarkus.http.host=127.0.0.1", "-Dquarkus.http.port=" + port)
                .add("-Dquarkus.management.host=127.0.0.1", "-Dquarkus.management.port=" + findFreePort(0))
                .add("-Dquarkus.otel.sdk.disabled=true")
                .add("-jar", TOOLS.resolve("nessie-quarkus-0.99.0-runner.jar").toString())
                .build();
        return start("Nessie", directory, command, () -> isListening(port), Map.of(
                "iceberg.catalog.type", "nessie",
                "iceberg.nessie-catalog.uri", "http://127.0.0.1:%s/api/v2".formatted(port),
                "iceberg.nessie-catalog.default-warehouse-dir", createWarehouse(directory)));
    }

    private LocalCatalogService(LoggedProcess service, Map<String, String> catalogProperties)
    {
        this.service = service;
        this.catalogProperties = ImmutableMap.<String, String>builder()
                .putAll(catalogProperties)
                .put("fs.local.enabled", "true")
                // the service and Trino must resolve a file URI to the same path
                .put("local.location", "/")
                .buildOrThrow();
    }

    /**
     * Returns the properties with which Trino's Iceberg connector uses this service.
     */
    public Map<String, String> getCatalogProperties()
    {
        return catalogProperties;
    }

    @Override
    public void close()
    {
        Processes.stop(service.process());
    }

    private static LocalCatalogService start(String name, Path directory, List<String> command, Polling.Condition isReady, Map<String, String> properties)
            throws IOException, InterruptedException
    {
        LoggedProcess process = LoggedProcess.start(new ProcessBuilder(command).directory(directory.toFile()), directory.resolve("service.log"));
        LocalCatalogService service = new LocalCatalogService(process, properties);
        Runtime.getRuntime().addShutdownHook(new Thread(service::close));
        try {
            Processes.awaitStartup(name, List.of(process), isReady);
            return service;
        }
        catch (IOException | InterruptedException | RuntimeException e) {
            service.close();
            throw e;
        }
    }

    private static String createWarehouse(Path directory)
            throws IOException
    {
        return "file://" + Files.createDirectories(directory.resolve("warehouse"));
    }

    private static boolean isListening(int port)
    {
        try (Socket _ = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return true;
        }
        catch (IOException _) {
            return false;
        }
    }
}
