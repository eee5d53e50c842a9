package io.trinoretention.cli.demo;

import io.trinoretention.launcher.SqlClient;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trinoretention.cli.demo.DuckDbSql.forEachValue;
import static io.trinoretention.cli.demo.DuckDbSql.rejectMatchingValues;

/**
 * Rewrites the column {@code amount} as plain numbers. The whole column must have one decimal separator and at most one currency.
 */
final class AmountColumn
{
    private static final String CURRENCY = "(?:[A-Z]{0,3}\\p{Sc}|[A-Z]{3})";
    private static final Pattern AMOUNT = Pattern.compile(
            "(?<before>[-+−(]?)\\h*(?<prefix>%1$s?)\\h*(?<sign>[-+−(]?)(?<number>[\\d.,](?:[\\d.,'’\\h]*[\\d.])?(?:[eE][-+]?\\d+)?)".formatted(CURRENCY) +
                    "\\h*(?<suffix>%1$s?)(?<after>[-)]?)".formatted(CURRENCY));
    private static final Pattern SIGNS = Pattern.compile("[-+−]?|\\(\\)");
    private static final Pattern POINT_NUMBER = compileNumberPattern('.', ',');
    private static final Pattern COMMA_NUMBER = compileNumberPattern(',', '.');

    private final Optional<Character> declaredSeparator;

    // The first value of each kind, or null
    private String pointExample;
    private String commaExample;
    private String ambiguousExample;
    private String currencyExample;
    private String currency;

    private AmountColumn(Optional<Character> declaredSeparator)
    {
        this.declaredSeparator = declaredSeparator;
    }

    static void normalize(SqlClient duckDb, Optional<Character> declaredSeparator)
            throws IOException, SQLException
    {
        AmountColumn column = new AmountColumn(declaredSeparator);
        forEachValue(duckDb, "amount", "true", column::inspectValue);
        duckDb.execute(
                """
                UPDATE events
                SET amount = if(regexp_matches(amount, '^[^\\d]*[-−(]|-$'), '-', '')
                    || replace(regexp_replace(regexp_extract(amount, '[\\d.,][\\d.,''’\\s\\pZ]*'), '[^\\d%s]', '', 'g'), ',', '.')
                    || regexp_extract(amount, '[eE][-+]?\\d+')
                """.formatted(column.chooseSeparator()));
        rejectMatchingValues(
                duckDb,
                "amount",
                "regexp_matches(amount, '\\d') AND TRY_CAST(amount AS DECIMAL(38, 6)) IS NULL",
                "The amount %s has more than 32 digits before the decimal separator. Check --amount");
    }

    private static Pattern compileNumberPattern(char decimalSeparator, char groupSeparator)
    {
        // groups of two digits are Indian: 1,24,000
        String integer = "\\d+|[1-9]\\d{0,2}(?:[%1$s'’\\h]\\d{3})++|[1-9]\\d?(?:[%1$s]\\d\\d){1,15}[%1$s]\\d{3}".formatted(groupSeparator);
        return Pattern.compile("(?:(?:%1$s)(?:[%2$s]\\d*)?|[%2$s]\\d+)(?:[eE][-+]?\\d+)?".formatted(integer, decimalSeparator));
    }

    private void inspectValue(String value)
            throws IOException
    {
        Matcher parts = AMOUNT.matcher(value);
        boolean isAmount = parts.matches() && SIGNS.matcher(parts.group("before") + parts.group("sign") + parts.group("after")).matches();
        boolean allowsPoint = isAmount && POINT_NUMBER.matcher(parts.group("number")).matches();
        boolean allowsComma = isAmount && COMMA_NUMBER.matcher(parts.group("number")).matches();
        if (!allowsPoint && !allowsComma) {
            throw new IOException("The amount '%s' is not a number. Correct it, or check --amount".formatted(value));
        }
        checkCurrency(value, parts.group("prefix") + parts.group("suffix"));
        if (!allowsComma && pointExample == null) {
            pointExample = value;
        }
        if (!allowsPoint && commaExample == null) {
            commaExample = value;
        }
        if (allowsPoint && allowsComma && ambiguousExample == null && (value.contains(".") || value.contains(","))) {
            ambiguousExample = value;
        }
    }

    private void checkCurrency(String value, String valueCurrency)
            throws IOException
    {
        if (valueCurrency.isEmpty()) {
            return;
        }
        if (currency == null) {
            currency = valueCurrency;
            currencyExample = value;
        }
        if (!currency.equals(valueCurrency)) {
            throw new IOException("The amounts '%s' and '%s' have different currencies. Convert them to one".formatted(currencyExample, value));
        }
    }

    private char chooseSeparator()
            throws IOException
    {
        if (pointExample != null && commaExample != null) {
            throw new IOException("The amounts mix two formats: '%s' needs a decimal point, and '%s' a decimal comma. Save them in one format"
                    .formatted(pointExample, commaExample));
        }
        if (declaredSeparator.isPresent()) {
            char separator = declaredSeparator.orElseThrow();
            String conflictingValue = separator == '.' ? commaExample : pointExample;
            if (conflictingValue != null) {
                throw new IOException("The amount '%s' does not match --decimal-separator '%s'".formatted(conflictingValue, separator));
            }
            return separator;
        }
        if (pointExample == null && commaExample == null && ambiguousExample != null) {
            throw new IOException("The amount '%s' is ambiguous: its separator can mark decimals or thousands. Set --decimal-separator to '.' or ','"
                    .formatted(ambiguousExample));
        }
        return commaExample == null ? '.' : ',';
    }
}
