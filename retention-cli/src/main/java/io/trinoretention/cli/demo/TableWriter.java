package io.trinoretention.cli.demo;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingLong;

/**
 * Writes the rows of a text file or a sheet as CSV of one dialect, with a header, and without titles or comments.
 *
 * @param requiredColumns the names that identify the header
 * @param selectedColumns the names that may occur only once in the header
 */
record TableWriter(Path csv, List<String> requiredColumns, List<String> selectedColumns)
{
    static final int MAX_HEADER_ROWS = 100;

    static boolean matchesName(String column, String expectedName)
    {
        return column.strip().equalsIgnoreCase(expectedName.strip());
    }

    boolean isHeader(List<String> row)
    {
        return requiredColumns.stream().allMatch(expectedName -> row.stream().anyMatch(name -> matchesName(name, expectedName)));
    }

    String buildReadExpression()
    {
        return "read_csv(%s, header = true, all_varchar = true, skip = 0, delim = ',', quote = '\"', escape = '\"', comment = '', hive_partitioning = false)"
                .formatted(DuckDbSql.quotePath(csv));
    }

    void write(Iterator<List<String>> rows)
            throws IOException
    {
        List<List<String>> firstRows = ImmutableList.copyOf(Iterators.limit(rows, MAX_HEADER_ROWS));
        // a spreadsheet pads a title with delimiters, so the count of fields does not identify the header
        List<String> header = firstRows.stream()
                .filter(this::isHeader)
                .findFirst()
                .or(() -> firstRows.stream().max(comparingLong(TableWriter::countValues)))
                .orElseThrow(() -> new IOException("The file that --file names is empty"));
        int firstDataIndex = firstRows.indexOf(header) + 1;
        if (!isHeader(header) && header.stream().anyMatch(name -> name.matches("\\s*(\\d+[-/.](\\d+|\\p{Alpha}{3})[-/.]\\d+.*|\\d{8,})"))) {
            // a row that contains a date is an event, so the file has no header
            header = IntStream.range(0, header.size()).mapToObj(index -> "column" + index).toList();
            firstDataIndex = 0;
        }
        checkUniqueNames(header);
        try (CSVPrinter printer = CSVFormat.DEFAULT.print(csv, UTF_8)) {
            printer.printRecord(header);
            Iterator<List<String>> dataRows = Iterators.concat(firstRows.listIterator(firstDataIndex), rows);
            while (dataRows.hasNext()) {
                writeRow(printer, dataRows.next(), header.size());
            }
        }
    }

    private void checkUniqueNames(List<String> header)
            throws IOException
    {
        for (String expectedName : selectedColumns) {
            if (header.stream().filter(name -> matchesName(name, expectedName)).count() > 1) {
                throw new IOException("The header has more than one column '%s'. Rename all but one in the file".formatted(expectedName));
            }
        }
    }

    private static void writeRow(CSVPrinter printer, List<String> row, int columnCount)
            throws IOException
    {
        // a comment has one value, unlike a row that begins with an order number such as #1001
        if (row.isEmpty() || (row.getFirst().startsWith("#") && countValues(row) == 1)) {
            return;
        }
        // an unquoted 1,240.50 would otherwise be read as 1
        if (row.size() > columnCount && countValues(row.subList(columnCount, row.size())) > 0) {
            throw new IOException("The row %s has more fields than the header, which has %s. Name each column, and quote values that contain the separator"
                    .formatted(row, columnCount));
        }
        for (int index = 0; index < columnCount; index++) {
            printer.print(index < row.size() ? row.get(index) : "");
        }
        printer.println();
    }

    private static long countValues(List<String> row)
    {
        return row.stream().filter(value -> !value.isBlank()).count();
    }
}
