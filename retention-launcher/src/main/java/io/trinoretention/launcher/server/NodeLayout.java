package io.trinoretention.launcher.server;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.MoreFiles;
import io.trinoretention.launcher.ProjectFiles;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.stream.Collectors.joining;

/**
 * Writes the {@code etc} and {@code plugin} directories of one node.
 */
public final class NodeLayout
{
    private NodeLayout() {}

    static void writeConfiguration(Path nodeDirectory, ServerOptions options, int port, int coordinatorPort)
            throws IOException
    {
        boolean coordinator = port == coordinatorPort;
        List<String> lines = new ArrayList<>(List.of(
                "coordinator=" + coordinator,
                "node.environment=local",
                "node.bind-ip=127.0.0.1",
                "node.internal-address=127.0.0.1",
                "http-server.http.port=" + port,
                "http-server.log.enabled=false",
                "discovery.uri=http://127.0.0.1:" + coordinatorPort));
        if (coordinator) {
            lines.add("node-scheduler.include-coordinator=" + (options.workerCount() == 0));
        }
        lines.addAll(options.properties());
        Files.createDirectories(nodeDirectory.resolve("etc/catalog"));
        Files.write(nodeDirectory.resolve("etc/config.properties"), lines);

        Files.createDirectories(options.dataDirectory());
        for (String connector : List.of("hive", "iceberg")) {
            Properties properties = new Properties();
            properties.setProperty("connector.name", connector);
            properties.putAll(catalogProperties(connector, options));
            writeCatalog(nodeDirectory, connector, properties);
        }
    }

    /**
     * Returns the properties of a Hive or Iceberg catalog on local disk, with no metastore service.
     */
    public static Map<String, String> catalogProperties(String connector, ServerOptions options)
    {
        return ImmutableMap.<String, String>builder()
                .putAll(connector.equals("hive")
                        ? Map.of("hive.metastore", "file", "hive.max-partitions-per-writers", "2000")
                        : Map.of("iceberg.catalog.type", "TESTING_FILE_METASTORE"))
                .put("hive.metastore.catalog.dir", "local:///" + connector)
                .put(options.trinoVersion().equals("476") ? "fs.native-local.enabled" : "fs.local.enabled", "true")
                .put("local.location", options.dataDirectory().toString())
                .buildOrThrow();
    }

    /**
     * Installs the Hive and Iceberg connectors as a plugin, so that they have their own class loader.
     */
    public static void installConnectors(Path nodeDirectory, ServerOptions options)
            throws IOException
    {
        linkJars(ProjectFiles.listServerJars(options.trinoVersion()), nodeDirectory.resolve("plugin/lake"));
    }

    /**
     * Installs the packaged zip, and its configuration from the project's {@code etc} directory.
     */
    public static void installPlugin(Path nodeDirectory, ServerOptions options)
            throws IOException
    {
        extractJars(ProjectFiles.findTrinoPluginZip(), nodeDirectory.resolve("plugin/retention"));

        Properties properties = new Properties();
        try (Reader reader = Files.newBufferedReader(ProjectFiles.resolve("etc/catalog/retention.properties"))) {
            properties.load(reader);
        }
        // the node's directory is temporary, and declarations must last as long as the tables
        properties.setProperty("retention.sources-dir", options.dataDirectory().resolve("sources").toString());
        writeCatalog(nodeDirectory, "retention", properties);

        List<String> serverProperties = Files.readAllLines(ProjectFiles.resolve("etc/config.properties"));
        Files.write(nodeDirectory.resolve("etc/config.properties"), serverProperties, APPEND);
    }

    static void extractJars(Path zipFile, Path targetDirectory)
            throws IOException
    {
        Files.createDirectories(targetDirectory);
        try (FileSystem zip = FileSystems.newFileSystem(zipFile);
                Stream<Path> entries = Files.walk(zip.getPath("/"))) {
            for (Path jar : entries.filter(Files::isRegularFile).toList()) {
                Files.copy(jar, targetDirectory.resolve(jar.getFileName().toString()));
            }
        }
    }

    static void linkJars(List<Path> jars, Path targetDirectory)
            throws IOException
    {
        Files.createDirectories(targetDirectory);
        for (int index = 0; index < jars.size(); index++) {
            Path jar = jars.get(index);
            // the index makes the name unique, because jars of different groups can have the same file name
            Files.createSymbolicLink(targetDirectory.resolve(index + "-" + jar.getFileName()), jar);
        }
    }

    static String toClassPath(List<Path> jars)
    {
        return jars.stream()
                .map(Path::toString)
                .collect(joining(File.pathSeparator));
    }

    static void deleteDirectory(Path directory)
    {
        try {
            if (Files.exists(directory)) {
                MoreFiles.deleteRecursively(directory, ALLOW_INSECURE);
            }
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void writeCatalog(Path nodeDirectory, String catalogName, Properties properties)
            throws IOException
    {
        try (OutputStream output = Files.newOutputStream(nodeDirectory.resolve("etc/catalog/%s.properties".formatted(catalogName)))) {
            properties.store(output, null);
        }
    }
}
