package io.trinoretention.cli.demo;

import io.trinoretention.cli.dashboard.SupersetImport;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.sample.SampleData;
import io.trinoretention.launcher.server.LocalServer;
import io.trinoretention.launcher.server.LocalSuperset;
import io.trinoretention.launcher.server.Processes;
import io.trinoretention.launcher.server.ServerOptions;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;

@Command(name = "bin/demo", description = "Prints a cohort heat map of sample data, or of your own file, from a real Trino server on this machine.")
public final class DemoCommand
        implements Callable<Integer>
{
    private static final int MAX_PORT = 65_535;
    private static final int SUPERSET_PORT = 8088;

    @ArgGroup(exclusive = false, heading = "%nYour own file:%n")
    private EventFile file;

    @Option(names = "--serve", description = "Stay up for any Trino client, with the events declared as a source, until Ctrl-C.")
    private boolean serve;

    @Option(names = "--dashboard", description = "Like --serve, and also run the dashboard in Superset on 127.0.0.1:8088. Superset must be on the path.")
    private boolean dashboard;

    @Option(names = "--port", paramLabel = "N", description = "The port on 127.0.0.1. Default: 8080 with --serve, else any free port.")
    private Optional<Integer> port = Optional.empty();

    @Option(names = "--data", paramLabel = "DIR", description = "Where tables are kept between runs; local:/// in SQL. Default: .local/demo in the checkout.")
    private Path dataDirectory = ProjectFiles.resolve(".local/demo");

    @Option(names = {"-h", "--help"}, usageHelp = true, description = "Show this help.")
    boolean help;

    private final Instant startTime = Instant.now();

    static void main(String[] arguments)
    {
        System.exit(new CommandLine(new DemoCommand())
                .setExecutionExceptionHandler((exception, _, _) -> {
                    System.err.println(exception instanceof FileSystemException ? "Cannot use the data directory: " + exception : exception.getMessage());
                    return 1;
                })
                .execute(arguments));
    }

    @Override
    public Integer call()
            throws IOException, InterruptedException, SQLException
    {
        serve |= dashboard;
        int requestedPort = port.orElse(serve ? 8080 : 0);
        if (requestedPort < 0 || requestedPort > MAX_PORT) {
            throw new ParameterException(new CommandLine(this), "--port must be from 0 to %s, but is %s".formatted(MAX_PORT, requestedPort));
        }
        ServerOptions options = ServerOptions.of(dataDirectory).withPort(Processes.findFreePort(requestedPort));
        DemoDataset dataset = file == null ? new SampleDataset() : new FileDataset(file);
        Files.createDirectories(dataDirectory);
        try (FileChannel lock = FileChannel.open(dataDirectory.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            // the file metastore is not safe for two servers
            if (lock.tryLock() == null) {
                throw new IOException("Another demo is using %s. Stop it, or choose another directory with --data".formatted(dataDirectory));
            }
            printProgress("Writing the events as Parquet in " + dataDirectory);
            dataset.writeFiles(dataDirectory);
            printProgress("Starting Trino %s with the packaged plugin".formatted(options.trinoVersion()));
            try (LocalServer server = LocalServer.start(options); SqlClient client = server.connect()) {
                try {
                    runDemo(dataset, server, client);
                }
                catch (SQLException e) {
                    if (server.getCoordinatorProcess().isAlive()) {
                        throw e;
                    }
                }
                if (!server.getCoordinatorProcess().isAlive()) {
                    throw new IOException("Trino has stopped. " + server.readCoordinatorLogTail());
                }
                return 0;
            }
        }
    }

    private void runDemo(DemoDataset dataset, LocalServer server, SqlClient client)
            throws IOException, InterruptedException, SQLException
    {
        printProgress("Declaring retention." + dataset.getSchemaName());
        System.out.printf("%n%s%n%n", dataset.declareAndRender(client, CommandLine.Help.Ansi.AUTO.enabled()));
        if (!serve) {
            return;
        }
        // only once, to preserve the user's changes to the views
        if (file == null && client.execute("SHOW SCHEMAS FROM retention LIKE 'firebase'").rows().isEmpty()) {
            printProgress("Installing the warehouse and Firebase views");
            SampleData.createSubscriptions(client);
            SampleData.installViews(client);
        }
        URI trinoUri = URI.create("trino://superset@127.0.0.1:" + server.getPort());
        SupersetImport supersetImport = new SupersetImport(client.getConnection(), "retention", dataset.getSchemaName(), trinoUri);
        Path zip = Files.createDirectories(dataDirectory.resolve("dashboards")).resolve(dataset.getSchemaName() + ".zip");
        supersetImport.write(zip);
        System.out.println("Ready: " + server.getJdbcUrl());
        System.out.printf("Try: SELECT * FROM retention.%s.retention_weekly%n", dataset.getSchemaName());
        System.out.println("Its Superset dashboard is " + zip);
        System.out.println("Stop with Ctrl-C.");
        if (dashboard) {
            startSuperset(server, zip, supersetImport.getSlug());
        }
        server.getCoordinatorProcess().waitFor();
    }

    private void startSuperset(LocalServer server, Path zip, String slug)
            throws IOException, InterruptedException
    {
        Path homeDirectory = Files.createTempDirectory(dataDirectory, "superset");
        try (LocalSuperset superset = new LocalSuperset(homeDirectory, SUPERSET_PORT, server.getPort(), zip.getParent())) {
            printProgress("Starting Superset");
            superset.awaitStartup();
            System.out.printf("Open %s/superset/dashboard/%s/ and log in as admin with %s%n", superset.getUrl(), slug, superset.getPassword());
            server.getCoordinatorProcess().waitFor();
        }
    }

    private void printProgress(String step)
    {
        System.err.printf("[%3ds] %s%n", Duration.between(startTime, Instant.now()).toSeconds(), step);
    }
}
