package io.trinoretention.cli.demo;

import com.google.common.base.Splitter;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;

import static java.util.Comparator.comparingLong;

/**
 * Reads delimited text. DuckDB's reader is not used for it, since that guesses comments and quotes, and then drops rows and fields without an error.
 */
final class CsvReader
{
    // A tie goes to the earlier one, since a comma can also be a decimal separator
    private static final List<Character> DELIMITERS = List.of('\t', ';', '|', ',');

    private CsvReader() {}

    static void read(Path path, Charset encoding, TableWriter table)
            throws IOException
    {
        try {
            readRows(path, encoding, table);
        }
        catch (CharacterCodingException e) {
            throw new IOException("%s is not %s text. Set --encoding to its encoding, such as windows-1252 or UTF-16, or save it as CSV in UTF-8"
                    .formatted(path.getFileName(), encoding), e);
        }
        catch (CSVException e) {
            throw new IOException("Cannot read %s as CSV: %s. Close each quote, and double a quote inside a quoted value"
                    .formatted(path.getFileName(), e.getMessage()), e);
        }
    }

    private static void readRows(Path path, Charset encoding, TableWriter table)
            throws IOException
    {
        try (BufferedReader sample = openReader(path, encoding); BufferedReader reader = openReader(path, encoding)) {
            CSVFormat format = CSVFormat.DEFAULT.builder()
                    .setDelimiter(detectDelimiter(sample.lines().limit(TableWriter.MAX_HEADER_ROWS).toList(), table))
                    .setIgnoreSurroundingSpaces(true)
                    .get();
            try (CSVParser parser = format.parse(reader)) {
                table.write(parser.stream().map(CSVRecord::toList).iterator());
            }
        }
        catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static BufferedReader openReader(Path path, Charset encoding)
            throws IOException
    {
        InputStream input = path.toString().endsWith(".gz") ? new GZIPInputStream(Files.newInputStream(path)) : Files.newInputStream(path);
        BufferedReader reader = new BufferedReader(new InputStreamReader(input, encoding.newDecoder()));
        // skips a byte order mark, which would hide a quote after it
        reader.mark(1);
        if (reader.read() != '\uFEFF') {
            reader.reset();
        }
        return reader;
    }

    /**
     * Returns the delimiter that yields the header, or else the most frequent one outside quotes.
     */
    private static char detectDelimiter(List<String> lines, TableWriter table)
    {
        for (char delimiter : DELIMITERS) {
            if (lines.stream().anyMatch(line -> table.isHeader(Splitter.on(delimiter).splitToList(line.replace("\"", ""))))) {
                return delimiter;
            }
        }
        String unquotedText = String.join("\n", lines).replaceAll("\"[^\"]*\"", "");
        return DELIMITERS.stream()
                .max(comparingLong(delimiter -> unquotedText.chars().filter(character -> character == delimiter).count()))
                .orElseThrow();
    }
}
