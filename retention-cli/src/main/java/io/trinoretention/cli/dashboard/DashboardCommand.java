package io.trinoretention.cli.dashboard;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;

import static java.util.Locale.ENGLISH;

@Command(name = "bin/dashboard", showDefaultValues = true, description = "Writes a Superset dashboard for a declared source, as a zip to import.")
public final class DashboardCommand
        implements Callable<Integer>
{
    @Parameters(paramLabel = "CATALOG.SCHEMA", description = "The declared source, such as retention.shop.")
    private String source;

    @Option(names = "--jdbc", paramLabel = "URL", description = "Trino's JDBC URL. A password can be given in TRINO_PASSWORD.")
    private String jdbcUrl = "jdbc:trino://127.0.0.1:8080?user=superset";

    @Option(names = "--address",
            paramLabel = "URI",
            showDefaultValue = Visibility.NEVER,
            description = "Trino's URI for Superset, as trino://user@host:port. Default: the host and port of --jdbc.")
    private Optional<URI> address = Optional.empty();

    @Option(names = "--output", paramLabel = "FILE", description = "The zip to write.")
    private Path output = Path.of("dashboard.zip");

    @Option(names = {"-h", "--help"}, usageHelp = true, description = "Show this help.")
    boolean help;

    public static void main(String[] arguments)
    {
        System.exit(new CommandLine(new DashboardCommand())
                .setExecutionExceptionHandler((exception, _, _) -> {
                    System.err.println(exception instanceof IllegalArgumentException ? exception.getMessage() : exception);
                    return 1;
                })
                .execute(arguments));
    }

    @Override
    public Integer call()
            throws IOException, SQLException
    {
        int dotIndex = source.indexOf('.');
        if (dotIndex < 1) {
            throw new ParameterException(new CommandLine(this), "The source must be CATALOG.SCHEMA, such as retention.shop, but is " + source);
        }
        if (address.filter(uri -> !"trino".equals(uri.getScheme()) || uri.getRawAuthority() == null).isPresent()) {
            throw new ParameterException(new CommandLine(this), "--address must be trino://user@host:port, but is " + address.orElseThrow());
        }
        Properties credentials = new Properties();
        Optional.ofNullable(System.getenv("TRINO_PASSWORD")).ifPresent(password -> credentials.setProperty("password", password));
        try (Connection connection = DriverManager.getConnection(jdbcUrl, credentials)) {
            URI trinoUri = address.orElseGet(() -> URI.create("trino://superset@" + URI.create(jdbcUrl.substring("jdbc:".length())).getRawAuthority()));
            String catalog = source.substring(0, dotIndex).toLowerCase(ENGLISH);
            String schema = source.substring(dotIndex + 1).toLowerCase(ENGLISH);
            SupersetImport dashboard = new SupersetImport(connection, catalog, schema, trinoUri);
            dashboard.write(output);
            System.out.printf("Import %s on Superset's Dashboards page. It will be at /superset/dashboard/%s/%n", output, dashboard.getSlug());
            System.out.println("If Superset has this dashboard from another declaration or release, delete it there first.");
        }
        return 0;
    }
}
