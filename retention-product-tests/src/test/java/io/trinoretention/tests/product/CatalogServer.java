package io.trinoretention.tests.product;

import com.google.common.io.MoreFiles;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.server.LocalServer;
import io.trinoretention.launcher.server.NodeLayout;
import io.trinoretention.launcher.server.ServerOptions;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;
import static io.trinoretention.tests.product.TestingServers.createQuickStartOptions;
import static java.util.stream.Collectors.joining;

/**
 * One Trino node whose catalogs a test can replace. Users other than {@code admin} may not set the session properties of the catalog {@code iceberg}.
 */
final class CatalogServer
        implements AutoCloseable
{
    private final ServerOptions options = createQuickStartOptions().withProperties("catalog.management=dynamic");
    private final LocalServer server;

    CatalogServer()
            throws IOException, InterruptedException
    {
        server = LocalServer.start(options, nodeDirectory -> {
            NodeLayout.installPlugin(nodeDirectory, options);
            NodeLayout.installConnectors(nodeDirectory, options);
            Path rules = ProjectFiles.resolve("retention-product-tests/src/test/resources/job-rules.json");
            Files.write(nodeDirectory.resolve("etc/access-control.properties"), List.of("access-control.name=file", "security.config-file=" + rules));
            return LocalServer.buildCommand(options);
        });
    }

    int getPort()
    {
        return server.getPort();
    }

    Path getSourcesDirectory()
            throws IOException
    {
        return Files.createDirectories(options.dataDirectory().resolve("sources"));
    }

    Map<String, String> getFileMetastoreProperties()
    {
        return NodeLayout.catalogProperties("iceberg", options);
    }

    /**
     * Drops all declarations, replaces the catalog {@code iceberg}, and returns a connection on which it is the default.
     */
    SqlClient connectToNewCatalog(Map<String, String> properties)
            throws IOException, SQLException
    {
        MoreFiles.deleteDirectoryContents(getSourcesDirectory(), ALLOW_INSECURE);
        replaceCatalog("iceberg", properties);
        SqlClient client = server.connect();
        client.getConnection().setCatalog("iceberg");
        return client;
    }

    void replaceCatalog(String name, Map<String, String> properties)
            throws SQLException
    {
        String propertyList = properties.entrySet().stream()
                .map(property -> "\"%s\" = '%s'".formatted(property.getKey(), property.getValue()))
                .collect(joining(", "));
        try (SqlClient client = server.connect()) {
            client.execute("DROP CATALOG IF EXISTS " + name);
            client.execute("CREATE CATALOG %s USING iceberg WITH (%s)".formatted(name, propertyList));
        }
    }

    @Override
    public void close()
    {
        server.close();
    }
}
