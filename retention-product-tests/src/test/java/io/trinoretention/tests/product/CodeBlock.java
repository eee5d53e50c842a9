package io.trinoretention.tests.product;

import com.google.common.base.Splitter;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.SqlClient;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A fenced block in one of the project's pages.
 *
 * @param recipeName the name of an independent query with the same result, from a comment before the block
 */
record CodeBlock(String language, String text, Optional<String> recipeName)
{
    private static final Pattern FENCE = Pattern.compile("^(?:<!-- same as: (.*?) -->\\n)?```(\\w*)\\n(.*?)^```$", Pattern.MULTILINE | Pattern.DOTALL);

    static List<CodeBlock> read(String page)
            throws IOException
    {
        return FENCE.matcher(Files.readString(ProjectFiles.resolve(page))).results()
                .map(match -> new CodeBlock(match.group(2), match.group(3), Optional.ofNullable(match.group(1))))
                .toList();
    }

    /**
     * Asserts that this block, a table as the CLI prints it, has the columns and rows of {@code result}.
     */
    void assertMatchesResult(SqlClient.Result result)
    {
        List<List<String>> expected = text.lines()
                .filter(line -> !line.startsWith("--"))
                .map(Splitter.on('|').trimResults()::splitToList)
                .toList();
        List<List<String>> actual = Stream.concat(Stream.of(result.columns()), result.rows().stream())
                .map(row -> row.stream().map(value -> Objects.toString(value, "NULL")).toList())
                .toList();
        assertThat(actual).containsExactlyElementsOf(expected);
    }
}
