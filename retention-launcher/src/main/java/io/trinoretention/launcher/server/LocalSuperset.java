package io.trinoretention.launcher.server;

import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.server.Processes.LoggedProcess;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A Superset process on loopback, started by the script that the compose file runs. {@code superset} must be on the path.
 */
public final class LocalSuperset
        implements AutoCloseable
{
    private final String password = UUID.randomUUID().toString();
    private final int port;
    private final LoggedProcess server;

    /**
     * @param requestedPort the port to listen on, or 0 for any free port
     * @param dashboardDirectory the directory of the zips to import
     */
    public LocalSuperset(Path homeDirectory, int requestedPort, int trinoPort, Path dashboardDirectory)
            throws IOException
    {
        port = Processes.findFreePort(requestedPort);
        String secretKey = UUID.randomUUID().toString();
        // Superset's command line needs the same key
        Files.writeString(homeDirectory.resolve("secret-key"), secretKey);
        ProcessBuilder builder = new ProcessBuilder(ProjectFiles.resolve("docker/superset/start.sh").toString(), dashboardDirectory.toString());
        builder.environment().putAll(Map.of(
                "SUPERSET_HOME", homeDirectory.toAbsolutePath().toString(),
                "SUPERSET_SECRET_KEY", secretKey,
                "SUPERSET_ADMIN_PASSWORD", password,
                "SUPERSET_ADDRESS", "127.0.0.1:" + port,
                "TRINO_ADDRESS", "127.0.0.1:" + trinoPort));
        server = LoggedProcess.start(builder, homeDirectory.resolve("log"));
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    public void awaitStartup()
            throws IOException, InterruptedException
    {
        Processes.awaitStartup("Superset", List.of(server), () -> Files.readString(server.logFile()).contains("Listening at"));
    }

    public String getUrl()
    {
        return "http://127.0.0.1:" + port;
    }

    public String getPassword()
    {
        return password;
    }

    @Override
    public void close()
    {
        Process process = server.process();
        process.descendants().forEach(ProcessHandle::destroy);
        process.destroy();
        process.onExit().join();
    }
}
