package io.trinoretention.tests.product;

import com.google.common.base.Splitter;
import io.trinoretention.testing.PublicData;

import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.List;

import static io.trinoretention.tests.product.JdbcRows.row;

final class PublishedTable
{
    private PublishedTable() {}

    /**
     * Returns the published cohort table of a public dataset, as rows of cohort, period_offset and retained.
     */
    static List<List<Object>> readRows(String datasetName)
            throws IOException
    {
        return Files.readAllLines(PublicData.resolve(datasetName + "/expected.csv")).stream()
                .skip(1)
                .map(Splitter.on(',')::splitToList)
                .map(fields -> row(LocalDate.parse(fields.get(0)), Integer.valueOf(fields.get(1)), Long.valueOf(fields.get(2))))
                .toList();
    }
}
