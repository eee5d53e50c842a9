package io.trinoretention.core.store.event;

import java.time.LocalDate;
import java.util.stream.Stream;

import static java.util.Comparator.naturalOrder;

/**
 * How a text partition value begins. A ledger records the formats that its source has used, so that a day can become a lower bound on the bare column.
 */
public enum DateTextFormat
{
    DASHES(1, "-"),
    SLASHES(2, "/"),
    DOTS(4, "."),
    COMPACT(8, "");

    /**
     * The bit of any other text, which may not sort by day.
     */
    public static final int UNORDERED = 16;
    public static final int BIT_COUNT = 5;

    private static final DateTextFormat[] FORMATS = values();
    private static final int DIGIT_COUNT = 8;
    private static final long MAX_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private final int bit;
    private final String separator;

    DateTextFormat(int bit, String separator)
    {
        this.bit = bit;
        this.separator = separator;
    }

    public static int findBit(byte[] utf8, int offset, int length)
    {
        for (DateTextFormat format : FORMATS) {
            if (format.matches(utf8, offset, length)) {
                return format.bit;
            }
        }
        return UNORDERED;
    }

    /**
     * Returns text that is not after any value of {@code day} or a later day, in any of the formats.
     */
    public static String computeLowerBound(int bits, long day)
    {
        if ((bits & UNORDERED) != 0 || day <= 0 || day > MAX_DAY) {
            return "";
        }
        return Stream.of(values())
                .filter(format -> (bits & format.bit) != 0)
                .map(format -> LocalDate.ofEpochDay(day).toString().replace("-", format.separator))
                .min(naturalOrder())
                .orElse("");
    }

    private boolean matches(byte[] utf8, int offset, int length)
    {
        int separatorLength = separator.length();
        if (length < DIGIT_COUNT + 2 * separatorLength) {
            return false;
        }
        for (int index = 0; index < DIGIT_COUNT + 2 * separatorLength; index++) {
            byte character = utf8[offset + index];
            boolean isSeparator = separatorLength == 1 && (index == 4 || index == 7);
            if (isSeparator ? character != separator.charAt(0) : character < '0' || character > '9') {
                return false;
            }
        }
        return true;
    }
}
