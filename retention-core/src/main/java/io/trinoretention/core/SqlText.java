package io.trinoretention.core;

import java.util.EnumSet;
import java.util.Set;

import static io.trinoretention.core.RetentionException.invalidArgument;
import static java.util.Locale.ENGLISH;
import static java.util.stream.Collectors.joining;

/**
 * Parses and formats SQL arguments and the values in error messages, independently of the default locale.
 */
public final class SqlText
{
    private static final int MAX_QUOTED_LENGTH = 100;

    private SqlText() {}

    public static <E extends Enum<E> & SqlNamed> E parseEnum(Class<E> choices, String argumentName, String text)
    {
        return parseEnum(EnumSet.allOf(choices), argumentName, text);
    }

    public static <E extends SqlNamed> E parseEnum(Set<E> choices, String argumentName, String text)
    {
        for (E choice : choices) {
            if (text != null && choice.getSqlName().equalsIgnoreCase(text.strip())) {
                return choice;
            }
        }
        String allowed = choices.stream()
                .map(SqlText::quoteValue)
                .collect(joining(", "));
        throw invalidArgument("%s must be one of %s, but is %s".formatted(argumentName, allowed, text == null ? "NULL" : quoteValue(text)));
    }

    public static String quoteValue(SqlNamed choice)
    {
        return quoteValue(choice.getSqlName());
    }

    public static String quoteValue(String text)
    {
        return "'" + (text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "..." : text) + "'";
    }

    public static String formatDataSize(long sizeInBytes)
    {
        return formatNumber(sizeInBytes / (1024 * 1024)) + "MB";
    }

    public static String formatNumber(long value)
    {
        return String.format(ENGLISH, "%,d", value);
    }
}
