package io.trinoretention.cli.demo;

import io.trinoretention.core.time.TimeParser;
import io.trinoretention.launcher.SqlClient;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.zip.GZIPOutputStream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestEventFile
{
    private record Event(String userId, LocalDateTime time, BigDecimal amount) {}

    private static final List<Event> EXPECTED_EVENTS = List.of(
            new Event("17850", LocalDateTime.of(2024, 3, 1, 0, 0), new BigDecimal("12.500000")),
            new Event("17850", LocalDateTime.of(2024, 4, 15, 9, 30), new BigDecimal("-2.000000")),
            new Event("8", LocalDateTime.of(2024, 3, 2, 0, 0), null));

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {
            "Customer,Ordered,Total\n17850,2024-03-01,12.5\n17850,2024-04-15 09:30,-2\n8,2024-03-02,\n",
            "\uFEFFCUSTOMER;ordered;Total\r\n17850;01.03.2024;12.50\r\n\r\n17850.0;15.04.2024 09:30;-2\r\n8;02.03.2024;NULL\r\n",
            "Customer\tNote\tOrdered\tTotal\n 17850 \t\"two\nlines\"\t3/1/2024\t12.5\n17850\tx\t4/15/2024 9:30 AM\t-2\n8\ty\t3/2/2024\t\n",
            "Orders,,\n2024-05-01,,\n,,\nCustomer,Ordered,Total\n17850,2024-03-01,12.5\n  \n17850,2024-04-15 09:30,-2\n8,2024-03-02,\n",
            "Orders of 2024\n\nCustomer,Ordered,Total\n17850,2024-03-01,12.5\n17850,2024-04-15 09:30,-2\n8,2024-03-02,\n",
            "Order,Customer,Ordered,Total\n#1001,17850,2024-03-01,12.5\n1002,17850,2024-04-15 09:30,-2\n#1003,8,2024-03-02,\n# end of export\n",
            "# Customer and Ordered\nOrdered,Customer,Total\n2024-03-01,17850,12.5\n# page 2\n2024-04-15 09:30,17850,-2\n2024-03-02,8,\n# end\n",
            "Customer,Ordered,Total\r\n17850,2024-03-01,12.5\n17850,2024-04-15 09:30,-2\r8,2024-03-02,\r\n",
            "Customer;Ordered;Total\n17850,0;1-Mar-24;12,50 €\n17850;15-APR-24 09:30;-2,00 €\n8;2-Mar-24;n/a\n",
            "Customer|Ordered|Total\n17850|3/1/24|$12.50\n17850|4/15/24 9:30|($2.00)\n8|3/2/24|\n",
    })
    void testFileDialects(String content)
            throws Exception
    {
        assertThat(convertAndRead(createEventFile("it's [1].csv", content))).isEqualTo(EXPECTED_EVENTS);
    }

    @Test
    void testNoHeader()
            throws Exception
    {
        EventFile file = createEventFile("orders.csv", "17850,2024-03-01,12.5\n17850,2024-04-15 09:30,-2\n8,2024-03-02,\n");
        assertThatThrownBy(() -> convertAndRead(file))
                .hasMessageContaining("has no column 'customer', which --user names. Its columns are: column0, column1, column2");
        file.userColumn = "column0";
        file.timeColumn = "column1";
        file.amountColumn = "column2";
        assertThat(convertAndRead(file)).isEqualTo(EXPECTED_EVENTS);
    }

    @Test
    void testParquet()
            throws Exception
    {
        EventFile file = createEventFile("orders.parquet", "");
        try (SqlClient duckDb = new SqlClient("jdbc:duckdb:")) {
            duckDb.execute(
                    """
                    COPY (FROM (VALUES (17850e0, TIMESTAMP '2024-03-01', 12.5), (17850, '2024-04-15 09:30', -2), (8, '2024-03-02', NULL))
                        t (Customer, Ordered, Total))
                    TO '%s'
                    """.formatted(file.path));
        }
        assertThat(convertAndRead(file)).isEqualTo(EXPECTED_EVENTS);
    }

    @Test
    void testAmbiguousDayAndMonthOrder()
            throws Exception
    {
        EventFile file = createEventFile("orders.csv", "Customer,Ordered,Total\n7,3/1/2024,1\n7,4/2/2024,1\n");
        assertThatThrownBy(() -> convertAndRead(file)).hasMessageContainingAll("'3/1/2024'", "--time-format");
        file.timeFormat = "%m/%d/%Y";
        assertThat(convertAndRead(file)).containsExactly(
                new Event("7", LocalDateTime.of(2024, 3, 1, 0, 0), new BigDecimal("1.000000")),
                new Event("7", LocalDateTime.of(2024, 4, 2, 0, 0), new BigDecimal("1.000000")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', value = {
            "7,13/1/2024,1 | mix two orders",
            "7,soon,1 | Cannot read the time 'soon'",
            "7,2024-03-01,five | The amount 'five' is not a number",
            "7,2024-03-01,1,240.50 | has more fields than the header, which has 3",
            "\"4,68769E+17\",2024-03-01,1 | rounded by a spreadsheet",
            "4.68769E17,2024-03-01,1 | rounded by a spreadsheet",
            "5E+17,2024-03-01,1 | rounded by a spreadsheet",
            "7,45/45/24,1 | No order of day, month and year fits all times such as '45/45/24'",
            "#REF!,2024-03-01,1 | The id '#REF!' is the error value of a formula",
            "7,2024-03-01,#DIV/0! | The amount '#DIV/0!' is not a number",
            "7,45352,1 | for numbers to one of epoch_seconds, epoch_millis, epoch_micros, spreadsheet_days",
            "1.23457E+11,2024-03-01,1 | rounded by a spreadsheet",
    })
    void testInvalidValuesAreRejected(String row, String message)
            throws IOException
    {
        EventFile file = createEventFile("orders.csv", "Customer,Ordered,Total\n8,1/13/2024,1\n" + row);
        assertThatThrownBy(() -> convertAndRead(file)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"#N/A", "NA"})
    void testMissingValues(String token)
            throws Exception
    {
        EventFile file = createEventFile("orders.csv", "Customer,Ordered,Total\n?,2024-03-01,1\n7,?,2\n8,2024-03-02,?\n".replace("?", token));
        assertThat(convertAndSelect(file, "user_id, event_time, amount::INT"))
                .containsExactly("[null, 2024-03-01, 1]", "[7, null, 2]", "[8, 2024-03-02, null]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', value = {
            "epoch_seconds | 1713173400.9 | epoch_millis",
            "epoch_millis | 1713173400999 | epoch_seconds",
            "epoch_micros | 1713173400999999 | epoch_millis",
            "spreadsheet_days | 45397,3958333333 | epoch_seconds",
    })
    void testNumericTimes(String format, String time, String wrongFormat)
            throws Exception
    {
        EventFile file = createEventFile("orders.csv", "Customer;Ordered;Total\n7;%s;\n8;0;\n9;2024-03-02;\n".formatted(time));
        file.timeFormat = format;
        assertThat(convertAndSelect(file, "event_time")).containsExactly("[2024-04-15 09:30:00]", "[null]", "[2024-03-02]");
        file.timeFormat = wrongFormat;
        assertThatThrownBy(() -> convertAndRead(file)).hasMessageStartingWith("The time '%s' is not in the years 1971 to 2200", time);
    }

    @Test
    void testEventNamesAndSegments()
            throws Exception
    {
        EventFile file = createEventFile("orders.csv", "Customer,Ordered,Total,Action,Sales Region,Größe\n7,2024-03-01,1, buy ,NA,\n8,2024-03-01,1,,EU,XL\n");
        file.eventColumn = "action";
        file.segmentColumns = List.of("Sales Region", "Größe");
        assertThat(convertAndSelect(file, "event_name, sales_region, größe")).containsExactly("[buy, NA, null]", "[null, EU, XL]");

        file.segmentColumns = List.of("Sales Region", "sales region");
        assertThatThrownBy(() -> convertAndRead(file)).hasMessageStartingWith("--segment gives the name 'sales_region', which is empty, repeated or reserved");
        file.segmentColumns = List.of("Country");
        assertThatThrownBy(() -> convertAndRead(file)).hasMessageContaining("has no column 'Country', which --segment names");
    }

    @Test
    void testDistinctValueLimits()
            throws Exception
    {
        EventFile file = createEventFile("orders.parquet", "");
        writeParquet(file.path, "SELECT i AS Customer, '2024-03-02' AS Ordered, i % 1001 AS Total, i % 1000 AS Action FROM range(10001) t (i)");
        file.eventColumn = "Action";
        assertThat(convertAndRead(file)).hasSize(10_001);
        file.segmentColumns = List.of("Action", "Total");
        assertThatThrownBy(() -> convertAndRead(file)).hasMessageStartingWith("--segment selects 10,001 distinct values, but at most 10,000");
        file.eventColumn = "Total";
        assertThatThrownBy(() -> convertAndRead(file)).hasMessageStartingWith("--event selects 1,001 distinct values, but at most 1,000");
    }

    @Test
    void testDuplicateColumnNames()
            throws Exception
    {
        assertThat(convertAndRead(createEventFile("orders.csv", "Note,Customer,Ordered,Total,Note\na,8,2024-03-02,,b\n")))
                .containsExactly(EXPECTED_EVENTS.getLast());
        EventFile file = createEventFile("orders.csv", "Customer,Ordered,Total,total\n8,2024-03-02,1,2\n");
        assertThatThrownBy(() -> convertAndRead(file)).hasMessageStartingWith("The header has more than one column 'TOTAL'");
    }

    @Test
    void testDirectoryNameIsNotAColumn()
            throws Exception
    {
        Files.createDirectory(directory.resolve("Ordered=2020-05-05"));
        EventFile file = createEventFile("Ordered=2020-05-05/orders.csv", "Customer,Ordered,Total\n8,2024-03-02,\n");
        assertThat(convertAndRead(file)).containsExactly(EXPECTED_EVENTS.getLast());

        file.path = file.path.resolveSibling("orders.parquet");
        writeParquet(file.path, "SELECT 8 AS Customer, '2024-03-02' AS Ordered, NULL AS Total");
        assertThat(convertAndRead(file)).containsExactly(EXPECTED_EVENTS.getLast());
    }

    @Test
    void testDistinctIdsStayDistinct()
            throws Exception
    {
        EventFile file = createEventFile("orders.csv", "Customer;Ordered;Total\n17;2024-03-01;\n17.000;2024-03-01;\n1e17;2024-03-01;\n#17;2024-03-01;\n");
        assertThat(convertAndRead(file)).extracting(Event::userId).containsExactly("17", "17.000", "1e17", "#17");
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16"})
    void testEncoding(String encoding)
            throws Exception
    {
        EventFile file = createEventFile("orders.csv", "");
        Files.writeString(file.path, "Customer,Ordered,Total\nZoë’s,2024-03-01,€5\n", Charset.forName(encoding));
        assertThatThrownBy(() -> convertAndRead(file)).hasMessageStartingWith("orders.csv is not UTF-8 text. Set --encoding");
        file.encoding = Charset.forName(encoding);
        assertThat(convertAndRead(file)).containsExactly(new Event("Zoë’s", LocalDateTime.of(2024, 3, 1, 0, 0), new BigDecimal("5.000000")));
    }

    @Test
    void testGzip()
            throws Exception
    {
        EventFile file = createEventFile("orders.csv.gz", "");
        try (OutputStream output = new GZIPOutputStream(Files.newOutputStream(file.path))) {
            output.write("Customer,Ordered,Total\n8,2024-03-02,\n".getBytes(UTF_8));
        }
        assertThat(convertAndRead(file)).containsExactly(EXPECTED_EVENTS.getLast());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', value = {
            "1,240.50 | 1,240 | 1240.5 | 1240",
            "1240,50 | 1,240 | 1240.5 | 1.24",
            "1.240,50 | 1.240 | 1240.5 | 1240",
            "$12.00 | -$1,240 | 12 | -1240",
            "$-12.00 | $(3.10) | -12 | -3.1",
            "1 240,50 EUR | −3 EUR | 1240.5 | -3",
            "CHF 1'240.50 | 7- | 1240.5 | -7",
            "1,240,000 | 1,24,000 | 1240000 | 124000",
            "0.125 | 1.240 | 0.125 | 1.24",
            "1e-05 | -1.5E+3 | 0.00001 | -1500",
            ".5 | +5. | 0.5 | 5",
    })
    void testAmountFormats(String first, String second, BigDecimal expectedFirst, BigDecimal expectedSecond)
            throws Exception
    {
        assertThat(convertAndRead(createAmountFile(first, second)))
                .extracting(Event::amount)
                .containsExactly(expectedFirst.setScale(6), expectedSecond.setScale(6));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', value = {
            "1,240 | 5 | The amount '1,240' is ambiguous",
            "1.240 | 5 | The amount '1.240' is ambiguous",
            "12.50 | 12,50 | The amounts mix two formats",
            "$5 | €5 | The amounts '$5' and '€5' have different currencies",
            "(5 | 5 | The amount '(5' is not a number",
            "1,2,3 | 5 | The amount '1,2,3' is not a number",
            "5% | 5 | The amount '5%' is not a number",
            "1e40 | 5 | has more than 32 digits",
    })
    void testInvalidAmountsAreRejected(String first, String second, String message)
            throws IOException
    {
        EventFile file = createAmountFile(first, second);
        assertThatThrownBy(() -> convertAndRead(file)).hasMessageContaining(message);
    }

    @Test
    void testDecimalSeparator()
            throws Exception
    {
        EventFile file = createAmountFile("1,240", "5");
        file.decimalSeparator = '.';
        assertThat(convertAndRead(file).getFirst().amount()).isEqualByComparingTo("1240");
        file.decimalSeparator = ',';
        assertThat(convertAndRead(file).getFirst().amount()).isEqualByComparingTo("1.24");
        file.path = createAmountFile("1.5", "5").path;
        assertThatThrownBy(() -> convertAndRead(file)).hasMessage("The amount '1.5' does not match --decimal-separator ','");
    }

    @Test
    void testNumericParquetAmountIsNotAmbiguous()
            throws Exception
    {
        EventFile file = createEventFile("orders.parquet", "");
        writeParquet(file.path, "SELECT 8 AS Customer, '2024-03-02' AS Ordered, 1.245 AS Total");
        assertThat(convertAndRead(file).getFirst().amount()).isEqualByComparingTo("1.245");
    }

    @Test
    void testSuggestedTimeFormatsWork()
            throws Exception
    {
        EventFile file = createEventFile("orders.csv", "Customer,Ordered,Total\n7,14 Jan 15,1\n7,13 Feb 15 9:30 PM,1\n");
        assertThatThrownBy(() -> convertAndRead(file)).hasMessageEndingWith("'14 Jan 15' is ambiguous. Set --time-format to '%d %b %y' or '%y %b %d'");
        file.timeFormat = "%d %b %y";
        assertThat(convertAndRead(file)).extracting(Event::time).containsExactly(LocalDateTime.of(2015, 1, 14, 0, 0), LocalDateTime.of(2015, 2, 13, 21, 30));
        file.timeFormat = "%y %b %d";
        assertThat(convertAndRead(file)).extracting(Event::time).containsExactly(LocalDateTime.of(2014, 1, 15, 0, 0), LocalDateTime.of(2013, 2, 15, 21, 30));
        file.timeFormat = "%d %b %Y";
        assertThatThrownBy(() -> convertAndRead(file)).hasMessageContaining("The time '14 Jan 15'");
        file.timeFormat = "%Q";
        assertThatThrownBy(() -> convertAndRead(file)).hasMessageStartingWith("--time-format '%Q' is invalid");
    }

    @Test
    void testCorruptParquetIsRejected()
            throws IOException
    {
        EventFile file = createEventFile("orders.parquet", "Customer,Ordered,Total\n");
        assertThatThrownBy(() -> convertAndRead(file)).hasMessage("Cannot read orders.parquet as Parquet. Export it again");
    }

    @Test
    void testUnclosedQuoteIsRejected()
            throws IOException
    {
        EventFile file = createEventFile("orders.csv", "Customer,Ordered,Total,Note\n\"7\",2024-03-01,1,\"a, b\"\n8,2024-03-01,1,\"c\n9,2024-03-01,1,d\n");
        assertThatThrownBy(() -> convertAndRead(file)).isInstanceOf(IOException.class).hasMessageContaining("quote").hasMessageNotContaining("\n");
    }

    @Test
    void testWorkbook()
            throws Exception
    {
        EventFile file = createWorkbookFile(17850, List.of("Orders"));
        assertThat(convertAndRead(file)).containsExactly(
                new Event("17850", LocalDateTime.of(2024, 4, 15, 9, 30), new BigDecimal("1.245000")),
                new Event("Orders", LocalDateTime.of(2024, 3, 2, 0, 0), null));
        file.timeFormat = "%Y-%d-%m";
        assertThat(convertAndRead(file)).extracting(Event::time).containsExactly(LocalDateTime.of(2024, 4, 15, 9, 30), LocalDateTime.of(2024, 2, 3, 0, 0));
    }

    @Test
    void testWorkbookDateBefore1900()
            throws Exception
    {
        EventFile file = createEventFile("orders.xlsx", "");
        file.amountColumn = null;
        try (OutputStream output = Files.newOutputStream(file.path); Workbook workbook = new Workbook(output, "test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Orders");
            sheet.value(0, 0, "Customer");
            sheet.value(0, 1, "Ordered");
            sheet.value(1, 0, 7);
            sheet.value(1, 1, -364.25);
            sheet.style(1, 1).format("yyyy-mm-dd").set();
        }
        assertThat(convertAndRead(file)).extracting(Event::time).containsExactly(LocalDateTime.of(1898, 12, 30, 18, 0));
    }

    @Test
    void testWorkbookWithSeveralSheets()
            throws Exception
    {
        EventFile file = createWorkbookFile(123_456_789_012_000L, List.of("First", "Second"));
        assertThatThrownBy(() -> convertAndRead(file)).hasMessage("Set --sheet to one of the workbook's sheets: First, Second");
        file.sheet = "second";
        assertThat(convertAndRead(file)).extracting(Event::userId).containsExactly("123456789012000", "Second");
    }

    @Test
    void testInvalidWorkbooksAreRejected()
            throws IOException
    {
        EventFile file = createWorkbookFile(468_769_123_456_789_000L, List.of("Orders"));
        assertThatThrownBy(() -> convertAndRead(file)).hasMessageContaining("rounded by a spreadsheet");
        Files.writeString(file.path, "Customer,Ordered,Total");
        assertThatThrownBy(() -> convertAndRead(file)).hasMessageStartingWith("Cannot read orders.xlsx as a workbook");
        file.path = Files.move(file.path, directory.resolve("orders.ods"));
        assertThatThrownBy(() -> convertAndRead(file)).hasMessageStartingWith("Cannot read orders.ods as a workbook. Save it as .xlsx");
    }

    private EventFile createWorkbookFile(long userId, List<String> sheetNames)
            throws IOException
    {
        EventFile file = createEventFile("orders.xlsx", "");
        try (OutputStream output = Files.newOutputStream(file.path); Workbook workbook = new Workbook(output, "test", "1.0")) {
            workbook.newWorksheet("Empty");
            for (String name : sheetNames) {
                Worksheet sheet = workbook.newWorksheet(name);
                sheet.value(0, 0, "Orders of 2024");
                sheet.value(2, 1, "Customer");
                sheet.value(2, 2, "Ordered");
                sheet.value(2, 3, "Total");
                sheet.value(3, 1, userId);
                sheet.value(3, 2, LocalDateTime.of(2024, 4, 15, 9, 30));
                sheet.style(3, 2).format("m/d/yy h:mm").set();
                sheet.value(3, 3, 1.245);
                sheet.style(3, 3).format("0.00 \"USD\";[Red]0.00").set();
                sheet.value(4, 1, name);
                sheet.value(4, 2, "2024-03-02");
            }
        }
        return file;
    }

    private static void writeParquet(Path path, String query)
            throws SQLException
    {
        try (SqlClient duckDb = new SqlClient("jdbc:duckdb:")) {
            duckDb.execute("COPY (%s) TO '%s'".formatted(query, path));
        }
    }

    private EventFile createAmountFile(String first, String second)
            throws IOException
    {
        return createEventFile("orders.csv", "Customer;Ordered;Total\n7;2024-03-01;%s\n8;2024-03-01;%s\n".formatted(first, second));
    }

    private EventFile createEventFile(String name, String content)
            throws IOException
    {
        EventFile file = new EventFile();
        file.path = Files.writeString(directory.resolve(name), content);
        file.userColumn = "customer";
        file.timeColumn = "Ordered";
        file.amountColumn = "TOTAL";
        return file;
    }

    private List<Event> convertAndRead(EventFile file)
            throws IOException, SQLException
    {
        Path parquet = directory.resolve("clean.parquet");
        file.convertTo(parquet);
        try (SqlClient duckDb = new SqlClient("jdbc:duckdb:")) {
            return duckDb.execute("FROM '%s'".formatted(parquet)).rows().stream()
                    .map(row -> new Event((String) row.get(0), parseTime((String) row.get(1)), (BigDecimal) row.get(2)))
                    .toList();
        }
    }

    private List<String> convertAndSelect(EventFile file, String selectList)
            throws IOException, SQLException
    {
        Path parquet = directory.resolve("clean.parquet");
        file.convertTo(parquet);
        try (SqlClient duckDb = new SqlClient("jdbc:duckdb:")) {
            return duckDb.execute("SELECT %s FROM '%s'".formatted(selectList, parquet)).rows().stream()
                    .map(List::toString)
                    .toList();
        }
    }

    private static LocalDateTime parseTime(String text)
    {
        byte[] bytes = text.getBytes(UTF_8);
        return LocalDateTime.ofEpochSecond(new TimeParser().parse(bytes, 0, bytes.length), 0, ZoneOffset.UTC);
    }
}
