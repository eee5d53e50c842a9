package io.trinoretention.tests.product;

import com.google.common.collect.ObjectArrays;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.server.LocalServer;
import io.trinoretention.launcher.server.NodeLayout;
import io.trinoretention.launcher.server.ServerOptions;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trinoretention.tests.product.TestingServers.createTempDirectory;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * The files that the Dockerfile adds to Trino's image, under {@code root}. It needs no Docker engine.
 */
record DockerLayout(Path root)
{
    private static final Pattern COPY = Pattern.compile("COPY (?:--from=build )?--chown=trino:trino (?<source>\\S+) /(?<target>\\S+)");
    // Like COPY: the content of a directory, or the files that match a glob
    private static final String COPY_SCRIPT = "mkdir -p \"$2\"; if [[ -d $1 ]]; then cp -R \"$1\"/. \"$2\"; else cp $1 \"$2\"; fi";

    static DockerLayout build()
    {
        try {
            String dockerfile = Files.readString(ProjectFiles.resolve("docker/Dockerfile"));
            int finalStageStart = dockerfile.lastIndexOf("\nFROM ");

            Path buildRoot = createTempDirectory();
            Path sourceLink = Files.createSymbolicLink(buildRoot.resolve("source"), ProjectFiles.resolve(""));
            executeRunInstructions(dockerfile.substring(0, finalStageStart), buildRoot);

            Path root = createTempDirectory();
            executeCopyInstructions(dockerfile.substring(finalStageStart), buildRoot, root);
            executeRunInstructions(dockerfile.substring(finalStageStart), root);
            Files.delete(sourceLink);
            return new DockerLayout(root);
        }
        catch (IOException | InterruptedException e) {
            throw new IllegalStateException("Cannot lay out the files of docker/Dockerfile", e);
        }
    }

    Path getShareDirectory()
    {
        return root.resolve("usr/share/trino-retention");
    }

    LocalServer startServer(ServerOptions options)
            throws IOException, InterruptedException
    {
        return LocalServer.start(options, nodeDirectory -> {
            NodeLayout.installConnectors(nodeDirectory, options);
            Files.createSymbolicLink(nodeDirectory.resolve("plugin/retention"), root.resolve("usr/lib/trino/plugin/retention"));
            Files.copy(root.resolve("etc/trino/catalog/retention.properties"), nodeDirectory.resolve("etc/catalog/retention.properties"));
            Files.write(nodeDirectory.resolve("etc/config.properties"), Files.readAllLines(root.resolve("etc/trino/config.properties")), APPEND);
            for (String fileName : List.of("hive.properties", "iceberg.properties")) {
                String properties = Files.readString(ProjectFiles.resolve("docker/demo/" + fileName))
                        .replace("/data/trino", options.dataDirectory().toString())
                        .replace("hive.metastore=file", "hive.metastore=file\nhive.max-partitions-per-writers=2000");
                Files.writeString(nodeDirectory.resolve("etc/catalog").resolve(fileName), properties);
            }
            return LocalServer.buildCommand(options);
        });
    }

    private static void executeCopyInstructions(String stage, Path buildRoot, Path root)
            throws IOException, InterruptedException
    {
        for (String line : stage.lines().filter(line -> line.startsWith("COPY ")).toList()) {
            Matcher matcher = COPY.matcher(line);
            assertThat(matcher.matches()).as("the user trino owns the files of: %s", line).isTrue();
            String source = matcher.group("source").replaceFirst("^/", buildRoot + "/");
            runInCheckout(COPY_SCRIPT, source, root.resolve(matcher.group("target")).toString());
        }
    }

    private static void executeRunInstructions(String stage, Path root)
            throws IOException, InterruptedException
    {
        // Maven has already built the modules
        for (String line : stage.lines().filter(line -> line.startsWith("RUN ") && !line.contains("mvnw")).toList()) {
            runInCheckout(line.substring("RUN ".length()).replaceAll("(?<=[ >])/", root + "/"));
        }
    }

    private static void runInCheckout(String script, String... arguments)
            throws IOException, InterruptedException
    {
        String[] shell = {"bash", "-ec", "cd \"$0\"; " + script, ProjectFiles.resolve("").toString()};
        CommandResult.run(ObjectArrays.concat(shell, arguments, String.class)).assertSucceeded();
    }
}
