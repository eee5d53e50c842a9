package io.trinoretention.launcher.server;

import com.google.common.collect.ImmutableList;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.server.Processes.LoggedProcess;

import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

import static io.trinoretention.launcher.ProjectFiles.TOOLS;

/**
 * A PrestoDB process with the packaged zip. Presto listens on every network interface, so it starts only if loopback is the only one.
 */
public final class LocalPresto
        implements AutoCloseable
{
    private static final List<String> OPENED_PACKAGES = List.of(
            "java.io",
            "java.lang",
            "java.lang.invoke",
            "java.lang.ref",
            "java.lang.reflect",
            "java.net",
            "java.nio",
            "java.security",
            "java.text",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "java.util.regex",
            "javax.security.auth",
            "javax.security.auth.login",
            "jdk.internal.loader",
            "sun.security.action");

    public enum Release
    {
        /**
         * 0.296, the newest release whose jars are published. It has no connectors.
         */
        NEWEST,
        /**
         * conda-forge's 0.284, with Hive and Iceberg.
         */
        WITH_CONNECTORS,
    }

    private final Path directory = Files.createTempDirectory("presto-retention-server");
    private final int port = Processes.findFreePort(0);
    private final LoggedProcess server;

    public LocalPresto(Release release, List<String> jvmOptions)
            throws IOException, InterruptedException
    {
        checkOnlyLoopbackIsUp();
        writeConfiguration();
        if (release == Release.WITH_CONNECTORS) {
            installConnectors();
        }
        NodeLayout.extractJars(ProjectFiles.findPrestoPluginZip(), directory.resolve("plugin/retention"));
        ProcessBuilder builder = new ProcessBuilder(buildCommand(release, jvmOptions)).directory(directory.toFile());
        server = LoggedProcess.start(builder, directory.resolve("server.log"));
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        Processes.awaitStartup("Presto", List.of(server), () -> isReady(release));
    }

    public SqlClient connect(String timeZoneId)
            throws SQLException
    {
        return new SqlClient("jdbc:presto://127.0.0.1:%s?user=admin&timeZoneId=%s".formatted(port, timeZoneId));
    }

    @Override
    public synchronized void close()
    {
        server.process().destroyForcibly().onExit().join();
        NodeLayout.deleteDirectory(directory);
    }

    private static void checkOnlyLoopbackIsUp()
            throws IOException
    {
        for (NetworkInterface networkInterface : NetworkInterface.networkInterfaces().toList()) {
            if (networkInterface.isUp() && !networkInterface.isLoopback()) {
                throw new IOException("Presto would listen on %s. Run it through bin/test presto or bin/benchmark --presto, which create a network namespace"
                        .formatted(networkInterface.getName()));
            }
        }
    }

    private void writeConfiguration()
            throws IOException
    {
        Files.createDirectories(directory.resolve("etc/catalog"));
        Files.write(directory.resolve("etc/config.properties"), List.of(
                "coordinator=true",
                "node.environment=local",
                "node.internal-address=127.0.0.1",
                "node-scheduler.include-coordinator=true",
                "discovery-server.enabled=true",
                "discovery.uri=http://127.0.0.1:" + port,
                "http-server.http.port=" + port,
                "http-server.log.enabled=false"));
    }

    private void installConnectors()
            throws IOException
    {
        Files.write(directory.resolve("etc/catalog/hive.properties"), List.of(
                "connector.name=hive-hadoop2",
                "hive.metastore=file",
                "hive.metastore.catalog.dir=" + directory.resolve("hive").toUri(),
                "hive.parquet.use-column-names=true"));
        Files.write(directory.resolve("etc/catalog/iceberg.properties"), List.of(
                "connector.name=iceberg",
                "iceberg.catalog.type=hadoop",
                "iceberg.catalog.warehouse=" + Files.createDirectories(directory.resolve("iceberg")).toUri()));
        for (String pluginPath : List.of("plugin/hive-hadoop2", "plugin/iceberg")) {
            NodeLayout.linkJars(listJarsForJava17(pluginPath), directory.resolve(pluginPath));
        }
    }

    private static List<String> buildCommand(Release release, List<String> jvmOptions)
            throws IOException
    {
        String classPath = switch (release) {
            case NEWEST -> Files.readString(TOOLS.resolve("presto-0.296.classpath"));
            case WITH_CONNECTORS -> NodeLayout.toClassPath(listJarsForJava17("lib"));
        };
        return ImmutableList.<String>builder()
                .add(TOOLS.resolve("java-17/lib/jvm/bin/java").toString())
                .add("-XX:+UseG1GC", "-XX:G1HeapRegionSize=32M", "-Djdk.attach.allowAttachSelf=true")
                .addAll(OPENED_PACKAGES.stream().map("--add-opens=java.base/%s=ALL-UNNAMED"::formatted).toList())
                .addAll(jvmOptions)
                .add("-Dconfig=etc/config.properties")
                .add("-cp", classPath)
                .add("com.facebook.presto.server.PrestoServer")
                .build();
    }

    // Release 0.284 targets Java 8, and its ASM cannot read newer class files
    private static List<Path> listJarsForJava17(String relativePath)
            throws IOException
    {
        try (Stream<Path> prestoJars = Files.list(TOOLS.resolve("presto/opt/presto-server").resolve(relativePath));
                Stream<Path> asmJars = Files.list(TOOLS.resolve("asm"))) {
            return Stream.concat(asmJars, prestoJars.filter(jar -> !jar.getFileName().toString().startsWith("asm-")))
                    .sorted()
                    .toList();
        }
    }

    private boolean isReady(Release release)
    {
        try (SqlClient client = connect("UTC")) {
            if (release == Release.WITH_CONNECTORS) {
                // the node announces its connectors some seconds after it has started, and no table can be read before
                client.execute("CREATE SCHEMA IF NOT EXISTS hive.ready");
                client.execute("CREATE TABLE IF NOT EXISTS hive.ready.probe WITH (format = 'PARQUET') AS SELECT 1 AS number");
                client.execute("SELECT number FROM hive.ready.probe");
            }
            return client.queryValue("SELECT count(*) FROM system.runtime.nodes").equals(1L);
        }
        catch (SQLException _) {
            return false;
        }
    }
}
