package io.trinoretention.tests.product;

import com.google.common.io.Closer;
import io.trinoretention.benchmark.SupersetBrowser;
import io.trinoretention.cli.dashboard.SupersetImport;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.sample.SampleData;
import io.trinoretention.launcher.server.LocalServer;
import io.trinoretention.launcher.server.LocalSuperset;
import io.trinoretention.launcher.server.ServerOptions;
import org.openqa.selenium.chrome.ChromeDriver;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

import static io.trinoretention.tests.product.TestingServers.createTempDirectory;

/**
 * Trino and Superset as the scripts of the compose file set them up, and a browser that is signed in.
 */
final class DashboardServers
        implements Closeable
{
    private final Closer closer = Closer.create();
    private final Path homeDirectory = createTempDirectory();
    private final Path dashboardDirectory = createTempDirectory();
    private LocalServer trino;
    private SqlClient client;
    private DashboardPage page;

    static void runInstallScript(DockerLayout image, LocalServer server, Path dashboardDirectory)
            throws IOException, InterruptedException
    {
        String script = ProjectFiles.resolve("docker/demo/install.sh").toString();
        CommandResult.run(script, "127.0.0.1:" + server.getPort(), image.getShareDirectory().toString(), dashboardDirectory.toString()).assertSucceeded();
    }

    void start()
            throws IOException, InterruptedException, SQLException
    {
        DockerLayout image = DockerLayout.build();
        ServerOptions options = ServerOptions.of(createTempDirectory()).withJvmOptions(List.of("-Xmx3g", "-XX:TieredStopAtLevel=1"));
        // the sample of bin/demo, which docs/dashboard.png shows, replaces the compose file's own
        SampleData.writeFiles(options.dataDirectory());
        trino = image.startServer(options);
        closer.register(trino::close);
        client = trino.connect();
        SampleData.registerEvents(client);
        runInstallScript(image, trino, dashboardDirectory);

        LocalSuperset superset = new LocalSuperset(homeDirectory, 0, trino.getPort(), dashboardDirectory);
        closer.register(superset::close);
        client.execute("CREATE SCHEMA iceberg.dws");
        client.execute("CREATE TABLE iceberg.dws.member_store AS SELECT * FROM retention.warehouse.first_load");
        client.execute("CREATE SCHEMA iceberg.dashboards");
        client.execute("CREATE TABLE iceberg.dashboards.user_store AS SELECT * FROM retention.firebase.first_load");
        superset.awaitStartup();

        ChromeDriver browser = SupersetBrowser.start();
        closer.register(browser::quit);
        SupersetBrowser.signIn(browser, superset);
        page = new DashboardPage(browser, superset.getUrl());
    }

    SqlClient getClient()
    {
        return client;
    }

    DashboardPage getPage()
    {
        return page;
    }

    /**
     * Writes the zip of {@code retention.schema}, and imports it as Superset's Dashboards page does.
     */
    void importDashboard(String schema)
            throws IOException, SQLException
    {
        Path zip = dashboardDirectory.resolve(schema + ".zip");
        new SupersetImport(client.getConnection(), "retention", schema, URI.create("trino://superset@127.0.0.1:" + trino.getPort())).write(zip);
        page.importZip(Files.readAllBytes(zip));
    }

    /**
     * Runs a statement in Superset's own database, and returns its rows as Python prints them.
     */
    String queryMetadata(String sql)
            throws IOException, InterruptedException
    {
        String script = "import sqlite3, sys; print(sqlite3.connect(sys.argv[1], isolation_level=None).execute(sys.argv[2]).fetchall())";
        return CommandResult.run("python", "-c", script, homeDirectory.resolve("superset.db").toString(), sql).assertSucceeded().strip();
    }

    @Override
    public void close()
            throws IOException
    {
        closer.close();
    }
}
