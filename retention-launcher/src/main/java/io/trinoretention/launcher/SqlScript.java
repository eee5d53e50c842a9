package io.trinoretention.launcher;

import com.google.common.collect.ImmutableList;
import io.trino.grammar.sql.SqlBaseLexer;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;

/**
 * Splits a SQL script into statements with Trino's lexer. The statements have no comments and no terminating semicolon.
 */
public final class SqlScript
{
    private SqlScript() {}

    public static List<String> read(String projectPath)
    {
        try {
            return split(Files.readString(ProjectFiles.resolve(projectPath)));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<String> split(String script)
    {
        ImmutableList.Builder<String> statements = ImmutableList.builder();
        StringBuilder statement = new StringBuilder();
        for (Token token : new SqlBaseLexer(CharStreams.fromString(script)).getAllTokens()) {
            switch (token.getType()) {
                case SqlBaseLexer.SEMICOLON -> {
                    statements.add(statement.toString());
                    statement.setLength(0);
                }
                // a line comment includes its line terminator
                case SqlBaseLexer.SIMPLE_COMMENT, SqlBaseLexer.BRACKETED_COMMENT -> statement.append('\n');
                default -> statement.append(token.getText());
            }
        }
        statements.add(statement.toString());
        return statements.build().stream()
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .toList();
    }
}
