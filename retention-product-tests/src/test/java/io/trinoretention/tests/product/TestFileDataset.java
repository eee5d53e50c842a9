package io.trinoretention.tests.product;

import io.trinoretention.cli.demo.EventFile;
import io.trinoretention.cli.demo.FileDataset;
import io.trinoretention.launcher.SqlClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestFileDataset
{
    private static final String ORDERS =
            """
            Customer;Ordered;Action;Sales Region;Größe;Period
            ann;2024-03-01;sign up;EU;S;Q1
            ann;2024-03-02;buy;EU;S;Q1
            bob;2024-03-01;sign up;EU;S;Q1
            bob;2024-03-02;browse;EU;S;Q1
            cem;2024-03-01;sign up;NA;;Q1
            ;2024-03-02;buy;NA;;Q1
            """;

    @Test
    void testEventsAndSegments(@TempDir Path directory)
            throws IOException, SQLException
    {
        Path csv = Files.writeString(directory.resolve("orders.csv"), ORDERS);
        try (SqlClient client = SharedServer.SERVER.connect()) {
            assertThatThrownBy(() -> declareFile(client, csv, "--segment", "Period"))
                    .hasMessage("--segment gives the name 'period', which is a column of the results. Rename that column in the file");

            assertThat(declareFile(client, csv, "--event", "Action", "--segment", "Sales Region", "--segment", "Größe"))
                    .contains("Read 6 rows, and skipped 1", "67%");
            String query =
                    """
                    SELECT sales_region, "größe", cohort_size, retained FROM retention.file_orders.event_retention_daily
                    WHERE start_event = 'sign up' AND return_event = 'buy' AND period_offset = 1
                    """;
            assertThat(client.execute(query).rows()).map(List::toString).containsExactlyInAnyOrder("[EU, S, 2, 1]", "[NA, null, 1, 0]");
            client.execute("DROP SCHEMA retention.file_orders CASCADE");
        }
    }

    private static String declareFile(SqlClient client, Path csv, String... options)
            throws IOException, SQLException
    {
        String[] arguments = Stream.concat(Stream.of("--file", csv.toString(), "--user", "Customer", "--time", "Ordered"), Stream.of(options))
                .toArray(String[]::new);
        FileDataset dataset = new FileDataset(CommandLine.populateCommand(new EventFile(), arguments));
        dataset.writeFiles(SharedServer.DATA_DIRECTORY);
        return dataset.declareAndRender(client, false);
    }
}
