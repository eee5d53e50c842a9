package io.trinoretention.launcher.server;

import com.google.common.collect.ImmutableList;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.server.Processes.LoggedProcess;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

import static io.trinoretention.launcher.server.Processes.findFreePort;

/**
 * Trino processes on loopback, with Hive and Iceberg on local disk.
 */
public final class LocalServer
        implements AutoCloseable
{
    public interface Installer
    {
        /**
         * Adds the plugins to {@code nodeDirectory}, which already has its configuration, and returns the command that runs the node.
         */
        List<String> install(Path nodeDirectory)
                throws IOException;
    }

    private final Path directory;
    private final int port;
    // The coordinator is first. The shutdown hook reads this list from another thread.
    private final List<LoggedProcess> nodes = new CopyOnWriteArrayList<>();

    /**
     * Starts a server that is assembled from Trino's jars, with the packaged zip.
     */
    public static LocalServer start(ServerOptions options)
            throws IOException, InterruptedException
    {
        return start(options, nodeDirectory -> {
            NodeLayout.installPlugin(nodeDirectory, options);
            NodeLayout.installConnectors(nodeDirectory, options);
            return buildCommand(options);
        });
    }

    public static LocalServer start(ServerOptions options, Installer installer)
            throws IOException, InterruptedException
    {
        LocalServer server = new LocalServer(findFreePort(options.port()));
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        try {
            server.startNode(options, installer, server.port);
            for (int workerIndex = 0; workerIndex < options.workerCount(); workerIndex++) {
                server.startNode(options, installer, findFreePort(0));
            }
            Processes.awaitStartup("Trino", server.nodes, server::areAllNodesActive);
            return server;
        }
        catch (IOException | InterruptedException | RuntimeException e) {
            server.close();
            throw e;
        }
    }

    public static List<String> buildCommand(ServerOptions options)
            throws IOException
    {
        return ImmutableList.<String>builder()
                .add(Path.of(System.getProperty("java.home"), "bin", "java").toString())
                .add("--add-modules=jdk.incubator.vector", "--sun-misc-unsafe-memory-access=allow", "--enable-native-access=ALL-UNNAMED")
                .add("-XX:+UseG1GC", "-XX:G1HeapRegionSize=32M", "-XX:+ExitOnOutOfMemoryError", "-XX:ReservedCodeCacheSize=512M")
                .add("-XX:PerMethodRecompilationCutoff=10000", "-XX:PerBytecodeRecompilationCutoff=10000", "-Djdk.attach.allowAttachSelf=true")
                .addAll(options.jvmOptions())
                .add("-Dconfig=etc/config.properties")
                .add("-cp", NodeLayout.toClassPath(ProjectFiles.listServerJars(options.trinoVersion())))
                .add("io.trinoretention.server.TrinoServerMain")
                .build();
    }

    private LocalServer(int port)
            throws IOException
    {
        this.port = port;
        this.directory = Files.createTempDirectory("trino-retention-server");
    }

    public int getPort()
    {
        return port;
    }

    public String getJdbcUrl()
    {
        return "jdbc:trino://127.0.0.1:%s/hive?user=admin".formatted(port);
    }

    public SqlClient connect()
            throws SQLException
    {
        return new SqlClient(getJdbcUrl());
    }

    public Process getCoordinatorProcess()
    {
        return nodes.getFirst().process();
    }

    public String readCoordinatorLogTail()
            throws IOException
    {
        return nodes.getFirst().readLogTail();
    }

    @Override
    public synchronized void close()
    {
        nodes.forEach(node -> node.process().destroy());
        nodes.forEach(node -> Processes.stop(node.process()));
        NodeLayout.deleteDirectory(directory);
    }

    private void startNode(ServerOptions options, Installer installer, int nodePort)
            throws IOException
    {
        Path nodeDirectory = directory.resolve("node" + nodes.size());
        NodeLayout.writeConfiguration(nodeDirectory, options, nodePort, port);
        ProcessBuilder builder = new ProcessBuilder(installer.install(nodeDirectory)).directory(nodeDirectory.toFile());
        nodes.add(LoggedProcess.start(builder, nodeDirectory.resolve("server.log")));
    }

    private boolean areAllNodesActive()
    {
        try (SqlClient client = connect()) {
            return (long) client.queryValue("SELECT count(*) FROM system.runtime.nodes WHERE state = 'active'") == nodes.size();
        }
        catch (SQLException _) {
            // not listening yet, or still starting
            return false;
        }
    }
}
