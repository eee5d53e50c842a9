package io.trinoretention.launcher;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

/**
 * Locates files in the checkout. The scripts and the build pass its root directory as the system property {@code retention.home}.
 */
public final class ProjectFiles
{
    /**
     * The directory of the servers and the CLI that the scripts download.
     */
    public static final Path TOOLS = resolve(".local/tools");

    private ProjectFiles() {}

    public static Path resolve(String relativePath)
    {
        String home = requireNonNull(System.getProperty("retention.home"), "System property retention.home is not set");
        return Path.of(home).resolve(relativePath);
    }

    public static Path findPrestoPluginZip()
            throws IOException
    {
        return findNewestFile("presto-retention-plugin/target", "presto-retention-plugin-.*\\.zip");
    }

    public static Path findTrinoPluginZip()
            throws IOException
    {
        return findNewestFile("trino-retention-plugin/target", "trino-retention-plugin-.*\\.zip");
    }

    /**
     * Returns the jars of a Trino server, including those of its Hive and Iceberg connectors.
     */
    public static List<Path> listServerJars(String trinoVersion)
            throws IOException
    {
        String classPath = Files.readString(resolve("retention-server/trino/target/trino-%s.classpath".formatted(trinoVersion)));
        return ImmutableList.<Path>builder()
                .add(findNewestFile("retention-server/target", "retention-server-[\\d.]+(-SNAPSHOT)?\\.jar"))
                .addAll(Splitter.on(File.pathSeparator).splitToStream(classPath).map(Path::of).toList())
                .build();
    }

    private static Path findNewestFile(String directory, String namePattern)
            throws IOException
    {
        try (Stream<Path> files = Files.list(resolve(directory))) {
            return files.filter(file -> file.getFileName().toString().matches(namePattern))
                    .max(comparingLong(file -> file.toFile().lastModified()))
                    .orElseThrow(() -> new IOException("No file in %s matches %s. Run ./mvnw package -DskipTests".formatted(directory, namePattern)));
        }
    }
}
