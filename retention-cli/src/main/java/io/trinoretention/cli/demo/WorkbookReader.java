package io.trinoretention.cli.demo;

import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static java.util.Locale.ENGLISH;
import static java.util.concurrent.TimeUnit.DAYS;

/**
 * Reads one sheet of an Excel workbook as text.
 */
final class WorkbookReader
{
    private static final DateTimeFormatter TIME_FORMAT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", ENGLISH);
    private static final LocalDateTime LIBRE_OFFICE_EPOCH = LocalDateTime.of(1899, 12, 30, 0, 0);
    // A day or a year, outside quoted text, brackets and escapes
    private static final Pattern DATE_FORMAT = Pattern.compile("(?i)(?:\"[^\"]*\"|\\[[^]]*]|\\\\.|[^dy])*+[dy].*");
    // A spreadsheet keeps 15 digits
    private static final BigDecimal MIN_ROUNDED_INTEGER = new BigDecimal("1E+15");

    private WorkbookReader() {}

    static void read(Path path, Optional<String> sheetName, TableWriter table)
            throws IOException
    {
        try (ReadableWorkbook workbook = openWorkbook(path); Stream<Row> rows = chooseSheet(workbook, sheetName).openStream()) {
            table.write(rows.map(row -> row.stream().map(cell -> formatCell(cell, workbook.isDate1904())).toList()).iterator());
        }
        catch (ExcelReaderException e) {
            throw createReadException(path, e);
        }
    }

    private static ReadableWorkbook openWorkbook(Path path)
            throws IOException
    {
        try {
            return new ReadableWorkbook(path.toFile(), new ReadingOptions(true, false));
        }
        catch (IOException e) {
            throw createReadException(path, e);
        }
    }

    private static IOException createReadException(Path path, Exception cause)
    {
        return new IOException("Cannot read %s as a workbook. Save it as .xlsx without a password, or as CSV".formatted(path.getFileName()), cause);
    }

    private static Sheet chooseSheet(ReadableWorkbook workbook, Optional<String> sheetName)
            throws IOException
    {
        List<Sheet> sheets = new ArrayList<>();
        for (Sheet sheet : workbook.getSheets().toList()) {
            try (Stream<Row> rows = sheet.openStream()) {
                if (rows.findAny().isPresent()) {
                    sheets.add(sheet);
                }
            }
        }
        if (sheets.isEmpty()) {
            throw new IOException("The workbook that --file names is empty");
        }
        List<Sheet> matchingSheets = sheets.stream()
                .filter(sheet -> sheetName.isEmpty() || TableWriter.matchesName(sheet.getName(), sheetName.orElseThrow()))
                .toList();
        if (matchingSheets.size() != 1) {
            throw new IOException("Set --sheet to one of the workbook's sheets: " + String.join(", ", sheets.stream().map(Sheet::getName).toList()));
        }
        return matchingSheets.getFirst();
    }

    private static String formatCell(Cell cell, boolean isDate1904)
    {
        if (cell == null) {
            return "";
        }
        if (!(cell.getValue() instanceof BigDecimal value)) {
            return cell.getText();
        }
        if (cell.getDataFormatString() != null && DATE_FORMAT.matcher(cell.getDataFormatString()).matches()) {
            if (value.signum() < 0 && !isDate1904) {
                // LibreOffice writes dates before 1900, without the 29 February 1900 that Excel and the library count
                return TIME_FORMAT.format(LIBRE_OFFICE_EPOCH.plusSeconds(Math.round(value.doubleValue() * DAYS.toSeconds(1))));
            }
            // an empty date that a formula copied is 0
            return value.signum() == 0 ? "" : TIME_FORMAT.format(cell.asDate());
        }
        BigDecimal number = value.stripTrailingZeros();
        if (number.abs().compareTo(MIN_ROUNDED_INTEGER) >= 0) {
            // the form in which an id is rejected as rounded
            return String.format(ENGLISH, "%.16E", number);
        }
        // three decimals would be ambiguous with a group of thousands
        return (number.scale() == 3 ? number.setScale(4) : number).toPlainString();
    }
}
