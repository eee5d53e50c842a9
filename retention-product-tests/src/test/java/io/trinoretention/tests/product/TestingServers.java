package io.trinoretention.tests.product;

import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.server.LocalServer;
import io.trinoretention.launcher.server.ServerOptions;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

final class TestingServers
{
    // Test servers are short-lived, and start in half the time without the optimizing compiler
    static final List<String> QUICK_START_JVM_OPTIONS = List.of("-Xmx2g", "-XX:TieredStopAtLevel=1");
    static final Path OUTPUT_DIRECTORY = ProjectFiles.resolve("retention-product-tests/target");

    private TestingServers() {}

    static ServerOptions createQuickStartOptions()
    {
        return ServerOptions.of(createTempDirectory()).withJvmOptions(QUICK_START_JVM_OPTIONS);
    }

    static Path createTempDirectory()
    {
        try {
            return Files.createTempDirectory(Files.createDirectories(OUTPUT_DIRECTORY), "data");
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String dumpThreads(LocalServer server)
            throws IOException, InterruptedException
    {
        return runJcmd(server, "Thread.print");
    }

    static String dumpClassHistogram(LocalServer server)
            throws IOException, InterruptedException
    {
        return runJcmd(server, "GC.class_histogram");
    }

    private static String runJcmd(LocalServer server, String command)
            throws IOException, InterruptedException
    {
        String processId = String.valueOf(server.getCoordinatorProcess().pid());
        return CommandResult.run(System.getProperty("java.home") + "/bin/jcmd", processId, command).assertSucceeded();
    }
}
