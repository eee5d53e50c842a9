package io.trinoretention.core.time;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.SqlText;

import static io.trinoretention.core.RetentionException.invalidInput;
import static io.trinoretention.core.time.DigitText.NOT_DIGITS;
import static io.trinoretention.core.time.NumericDates.INVALID;
import static java.util.Objects.requireNonNull;

/**
 * Converts the values of {@code partition_column} or {@code partition_columns} to epoch days, or to {@link #UNDATED}. Not thread safe.
 */
public final class PartitionDayParser
{
    /**
     * The epoch day of 1970-01-01, which counts as a missing time.
     */
    public static final long UNDATED = 0;
    /**
     * Returned by {@link #parsePart} for text that stands for NULL.
     */
    public static final long NULL_PART = -1;

    private static final String FIELD_SEPARATORS = "-/_Tt ";
    private static final int DATE_LENGTH = "2024-03-01".length();
    private static final int COMPACT_DATE_LENGTH = "20240301".length();
    private static final int FIELD_LENGTH = 2;
    private static final int MAX_HOUR = 23;
    private static final int[] MAX_FIELD_VALUES = {MAX_HOUR, 59, 59};
    // Smaller numbers with ten digits are epoch seconds
    private static final long MIN_COMPACT_DATE_AND_HOUR = 1900_00_00_00L;

    private final TimeParser timeParser = new TimeParser();
    private final String columnNames;

    /**
     * @param columnNames the column, or the comma-separated columns, for error messages
     */
    public PartitionDayParser(String columnNames)
    {
        this.columnNames = requireNonNull(columnNames, "columnNames is null");
    }

    /**
     * Parses any text that is valid as an event time, or a date followed by an hour.
     */
    public long parseText(byte[] utf8, int offset, int length)
    {
        DigitText text = DigitText.trim(utf8, offset, length);
        try {
            return toEpochDay(timeParser.parse(utf8, text.start(), getLengthWithoutHour(text)));
        }
        catch (RetentionException e) {
            throw createException("partition_column", SqlText.quoteValue(text.toString()), "a date such as '2024-03-01', '20240301' or '2024/03/01/09'");
        }
    }

    public long parseYyyymmdd(long value)
    {
        long second = NumericDates.decodeYyyymmdd(value);
        if (second == INVALID) {
            throw createException("partition_column", Long.toString(value), "a date such as 20240301");
        }
        return toEpochDay(second);
    }

    /**
     * Parses a year, month or day with or without leading zeros.
     */
    public long parsePart(byte[] utf8, int offset, int length)
    {
        DigitText text = DigitText.trim(utf8, offset, length);
        long value = text.parseDigits(0, text.getLength());
        if (value != NOT_DIGITS) {
            return value;
        }
        if (text.isNullToken()) {
            return NULL_PART;
        }
        throw createException("partition_columns", SqlText.quoteValue(text.toString()), "a year, month or day in digits");
    }

    public long combineParts(long year, long month, long day)
    {
        long second = NumericDates.decodeParts(year, month, day);
        if (second == INVALID) {
            throw createException("partition_columns", "(%s, %s, %s)".formatted(year, month, day), "the four-digit year, the month and the day of a date");
        }
        return toEpochDay(second);
    }

    private static int getLengthWithoutHour(DigitText text)
    {
        int length = text.getLength();
        if (hasHourSuffix(text)) {
            return DATE_LENGTH;
        }
        if (length == COMPACT_DATE_LENGTH + FIELD_LENGTH && text.parseDigits(0, length) >= MIN_COMPACT_DATE_AND_HOUR) {
            return hasField(text, COMPACT_DATE_LENGTH, MAX_HOUR) ? COMPACT_DATE_LENGTH : length;
        }
        return length;
    }

    // An hour, and optionally a minute and a second, each after a separator
    private static boolean hasHourSuffix(DigitText text)
    {
        int index = DATE_LENGTH;
        for (int maxValue : MAX_FIELD_VALUES) {
            if (!hasField(text, index + 1, maxValue) || FIELD_SEPARATORS.indexOf(text.getByte(index)) < 0) {
                return false;
            }
            index += 1 + FIELD_LENGTH;
            if (index == text.getLength()) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasField(DigitText text, int index, int maxValue)
    {
        long value = index + FIELD_LENGTH <= text.getLength() ? text.parseDigits(index, index + FIELD_LENGTH) : NOT_DIGITS;
        return value != NOT_DIGITS && value <= maxValue;
    }

    private static long toEpochDay(long second)
    {
        return second == EventTimes.MISSING ? UNDATED : BucketUnit.DAY.toBucket(second);
    }

    private RetentionException createException(String property, String value, String allowedValues)
    {
        return invalidInput("Cannot read the value %s of %s %s: it must be %s".formatted(value, property, SqlText.quoteValue(columnNames), allowedValues));
    }
}
