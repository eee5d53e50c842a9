package io.trinoretention.tests.product;

import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.sample.SampleData;
import io.trinoretention.launcher.server.LocalServer;
import io.trinoretention.launcher.server.ServerOptions;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

import static io.trinoretention.tests.product.TestingServers.createQuickStartOptions;

/**
 * A coordinator and a worker with the sample and the shipped views, started on first use. The plugin's files are those of the Docker image.
 */
final class SharedServer
{
    private static final ServerOptions OPTIONS = createQuickStartOptions().withWorkerCount(1);

    static final Path DATA_DIRECTORY = OPTIONS.dataDirectory();
    static final DockerLayout IMAGE = DockerLayout.build();
    static final LocalServer SERVER = startServer();

    private SharedServer() {}

    private static LocalServer startServer()
    {
        try {
            SampleData.writeFiles(DATA_DIRECTORY);
            LocalServer server = IMAGE.startServer(OPTIONS);
            try (SqlClient client = server.connect()) {
                SampleData.registerEvents(client);
                SampleData.createSubscriptions(client);
                SampleData.installViews(client);
            }
            return server;
        }
        catch (IOException | InterruptedException | SQLException e) {
            throw new IllegalStateException("The shared server did not start", e);
        }
    }
}
