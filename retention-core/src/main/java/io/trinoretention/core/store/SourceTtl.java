package io.trinoretention.core.store;

import io.trinoretention.core.SqlText;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoretention.core.RetentionException.invalidDeclaration;
import static java.util.Objects.requireNonNull;

/**
 * The value of the property {@code source_ttl}: whether the source expires rows, and at which age.
 *
 * @param days the minimum age of a partition whose rows expire, or 0 unless {@code kind} is {@link Kind#DAYS}
 */
public record SourceTtl(Kind kind, int days)
{
    public enum Kind
    {
        UNSET,
        NONE,
        DAYS,
    }

    public static final int MIN_DAYS = 3;
    public static final SourceTtl UNSET = new SourceTtl(Kind.UNSET, 0);
    public static final SourceTtl NONE = new SourceTtl(Kind.NONE, 0);

    private static final Pattern DAYS_PATTERN = Pattern.compile("(\\d{1,9})[dD]");

    public SourceTtl
    {
        requireNonNull(kind, "kind is null");
        checkArgument(kind == Kind.DAYS ? days >= MIN_DAYS : days == 0, "Invalid days for kind %s: %s", kind, days);
    }

    public static SourceTtl ofDays(int days)
    {
        return new SourceTtl(Kind.DAYS, days);
    }

    public static SourceTtl parse(String text)
    {
        if (text.strip().equalsIgnoreCase("none")) {
            return NONE;
        }
        Matcher matcher = DAYS_PATTERN.matcher(text.strip());
        int days = matcher.matches() ? Integer.parseInt(matcher.group(1)) : 0;
        if (days < MIN_DAYS) {
            throw invalidDeclaration("source_ttl must be 'none', or a number of days from '%sd' up such as '90d', but is %s"
                    .formatted(MIN_DAYS, SqlText.quoteValue(text)));
        }
        return ofDays(days);
    }
}
