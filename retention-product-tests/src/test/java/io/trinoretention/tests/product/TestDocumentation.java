package io.trinoretention.tests.product;

import io.trinoretention.cli.demo.SampleDataset;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.SqlScript;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static java.util.Locale.ENGLISH;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Runs every {@code sql} block of every page. A {@code text} block right after one is its output.
 * A comment before one can name a query in {@code recipes.sql}, which must give the same result without the plugin.
 */
@Tag("docs")
final class TestDocumentation
{
    // TestPresto runs the examples of this page
    static final String PRESTO_PAGE = "docs/presto.md";

    static List<String> listPages()
            throws IOException
    {
        try (Stream<Path> pages = Files.list(ProjectFiles.resolve("docs"))) {
            Stream<String> manualPages = pages.map(page -> "docs/" + page.getFileName())
                    .filter(page -> page.endsWith(".md"))
                    .sorted();
            return Stream.concat(Stream.of("README.md", "CHANGELOG.md", "CONTRIBUTING.md"), manualPages).toList();
        }
    }

    static List<String> listPagesWithTrinoExamples()
            throws IOException
    {
        List<String> pages = new ArrayList<>();
        for (String page : listPages()) {
            if (!page.equals(PRESTO_PAGE) && CodeBlock.read(page).stream().anyMatch(block -> block.language().equals("sql"))) {
                pages.add(page);
            }
        }
        return pages;
    }

    @ParameterizedTest
    @MethodSource("listPagesWithTrinoExamples")
    void testExamples(String page)
            throws IOException, SQLException
    {
        try (SqlClient client = SharedServer.SERVER.connect()) {
            runExamples(page, client);
        }
    }

    static void runExamples(String page, SqlClient client)
            throws IOException, SQLException
    {
        List<CodeBlock> blocks = CodeBlock.read(page);
        assertThat(blocks).as("code blocks of %s", page).extracting(CodeBlock::language).contains("sql");
        SoftAssertions softly = new SoftAssertions();
        for (int index = 0; index < blocks.size(); index++) {
            if (blocks.get(index).language().equals("sql")) {
                Optional<CodeBlock> output = blocks.stream()
                        .skip(index + 1L)
                        .findFirst()
                        .filter(next -> next.language().equals("text"));
                runExample(blocks.get(index), output, client, softly);
            }
        }
        softly.assertAll();
    }

    @ParameterizedTest
    @MethodSource("listPages")
    void testLinks(String page)
            throws IOException
    {
        Path file = ProjectFiles.resolve(page);
        for (MatchResult link : Pattern.compile("]\\(([^):#]*)(?:#([^)]+))?\\)").matcher(Files.readString(file)).results().toList()) {
            Path target = link.group(1).isEmpty() ? file : file.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(listAnchors(target)).contains(link.group(2));
            }
        }
    }

    @Test
    void testDemo()
            throws SQLException
    {
        try (SqlClient client = SharedServer.SERVER.connect()) {
            assertThat(new SampleDataset().declareAndRender(client, false)).contains("2024-12-16    1,050  100%   50%   30%*");
        }
    }

    private static void runExample(CodeBlock example, Optional<CodeBlock> output, SqlClient client, SoftAssertions softly)
            throws IOException, SQLException
    {
        List<String> statements = SqlScript.split(example.text());
        for (String statement : statements.subList(0, statements.size() - 1)) {
            client.execute(statement);
        }
        SqlClient.Result result = client.execute(statements.getLast());

        output.ifPresent(outputBlock -> softly.check(() -> outputBlock.assertMatchesResult(result)));
        if (example.recipeName().isPresent()) {
            String recipeName = example.recipeName().get();
            softly.assertThat(normalizeNumbers(result))
                    .as(recipeName)
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(normalizeNumbers(client.execute(readRecipe(recipeName))));
        }
        softly.assertThat(result.columns().isEmpty() || output.isPresent() || example.recipeName().isPresent())
                .as("has a checked result: %s", example.text())
                .isTrue();
    }

    private static List<String> listAnchors(Path page)
            throws IOException
    {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(heading -> heading.toLowerCase(ENGLISH).replaceAll("[^\\w -]", ""))
                .map(heading -> heading.strip().replace(' ', '-'))
                .toList();
    }

    private static String readRecipe(String name)
            throws IOException
    {
        String recipes = Files.readString(ProjectFiles.resolve("retention-product-tests/src/test/resources/recipes.sql"));
        int start = recipes.indexOf("-- " + name + "\n");
        assertThat(start).as(name).isNotNegative();
        return recipes.substring(start, recipes.indexOf(";\n", start));
    }

    // Numbers compare by value, whatever their types
    private static List<List<Object>> normalizeNumbers(SqlClient.Result result)
    {
        return result.rows().stream()
                .map(row -> row.stream().map(value -> value instanceof Number number ? roundNumber(number) : value).toList())
                .toList();
    }

    private static BigDecimal roundNumber(Number number)
    {
        return BigDecimal.valueOf(number.doubleValue()).setScale(6, RoundingMode.HALF_UP);
    }
}
