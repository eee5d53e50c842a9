package io.trinoretention.launcher.server;

import java.nio.file.Path;
import java.util.List;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * The configuration of a local server.
 *
 * @param dataDirectory the root of {@code local:///} in the Hive and Iceberg catalogs
 * @param port the coordinator's port, or 0 for any free port
 * @param workerCount the number of nodes besides the coordinator; with 0, the coordinator is also the worker
 * @param properties additional lines for {@code config.properties}
 */
public record ServerOptions(Path dataDirectory, String trinoVersion, int port, int workerCount, List<String> jvmOptions, List<String> properties)
{
    public static final String DEFAULT_TRINO_VERSION = "483";

    public ServerOptions
    {
        checkArgument(workerCount >= 0, "workerCount must not be negative, but is %s", workerCount);
        dataDirectory = dataDirectory.toAbsolutePath();
        jvmOptions = List.copyOf(jvmOptions);
        properties = List.copyOf(properties);
    }

    /**
     * Returns the options of a single node with a 3 GB heap.
     */
    public static ServerOptions of(Path dataDirectory)
    {
        return new ServerOptions(dataDirectory, DEFAULT_TRINO_VERSION, 0, 0, List.of("-Xmx3g"), List.of());
    }

    public ServerOptions withTrinoVersion(String version)
    {
        return new ServerOptions(dataDirectory, version, port, workerCount, jvmOptions, properties);
    }

    public ServerOptions withPort(int newPort)
    {
        return new ServerOptions(dataDirectory, trinoVersion, newPort, workerCount, jvmOptions, properties);
    }

    public ServerOptions withWorkerCount(int count)
    {
        return new ServerOptions(dataDirectory, trinoVersion, port, count, jvmOptions, properties);
    }

    public ServerOptions withJvmOptions(List<String> options)
    {
        return new ServerOptions(dataDirectory, trinoVersion, port, workerCount, options, properties);
    }

    public ServerOptions withProperties(String... lines)
    {
        return new ServerOptions(dataDirectory, trinoVersion, port, workerCount, jvmOptions, List.of(lines));
    }
}
