package io.trinoretention.core.time;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.SqlText;

import java.time.LocalDate;
import java.util.Optional;
import java.util.stream.Stream;

import static io.trinoretention.core.RetentionException.invalidInput;
import static io.trinoretention.core.time.NumericDates.INVALID;
import static java.lang.Math.floorDiv;
import static java.util.Objects.requireNonNull;

/**
 * Decodes the values of an {@code event_time} column that has a {@code time_encoding} to seconds, or to {@link EventTimes#MISSING}.
 * Epoch times are decoded to UTC.
 */
public final class TimeDecoder
{
    private static final long YEAR_1971 = getFirstSecond(1971);
    private static final long YEAR_10000 = getFirstSecond(10_000);
    // The range in which a value is recognized as a time in another encoding
    private static final long MIN_PLAUSIBLE_SECOND = getFirstSecond(1990);
    private static final long MAX_PLAUSIBLE_SECOND = getFirstSecond(2080);

    private final TimeEncoding encoding;
    private final String columnName;

    public TimeDecoder(TimeEncoding encoding, String columnName)
    {
        this.encoding = requireNonNull(encoding, "encoding is null");
        this.columnName = requireNonNull(columnName, "columnName is null");
    }

    public long decode(long value)
    {
        long second = tryDecode(value);
        if (second == INVALID) {
            throw createException(Long.toString(value), findPlausibleEncoding(value));
        }
        return second;
    }

    public long decode(double value)
    {
        if (Double.isNaN(value)) {
            return EventTimes.MISSING;
        }
        long floor = (long) Math.floor(value);
        boolean isOutOfRange = Math.abs(value) >= 0x1p63;
        if (isOutOfRange || (!encoding.isEpoch() && value % 1 != 0)) {
            throw createException(Double.toString(value), Optional.empty());
        }
        return decode(floor);
    }

    /**
     * Decodes digits with an optional minus sign and fraction.
     */
    public long decode(byte[] utf8, int offset, int length)
    {
        DigitText text = DigitText.trim(utf8, offset, length);
        boolean isNegative = text.getLength() > 0 && text.getByte(0) == '-';
        int integerStart = isNegative ? 1 : 0;
        int integerEnd = text.skipRange(integerStart, '0', '9');
        long magnitude = text.parseDigits(integerStart, integerEnd);
        if (magnitude == DigitText.NOT_DIGITS && text.isNullToken()) {
            return EventTimes.MISSING;
        }

        boolean hasPoint = integerEnd < text.getLength() && text.getByte(integerEnd) == '.';
        int fractionStart = hasPoint ? integerEnd + 1 : integerEnd;
        boolean isNumber = magnitude != DigitText.NOT_DIGITS && text.skipRange(fractionStart, '0', '9') == text.getLength();
        boolean hasFraction = text.skipRange(fractionStart, '0', '0') < text.getLength();
        if (!isNumber || (hasFraction && !encoding.isEpoch())) {
            throw createException(SqlText.quoteValue(text.toString()), Optional.empty());
        }
        if (isNegative) {
            return decode(hasFraction ? -magnitude - 1 : -magnitude);
        }
        return decode(magnitude);
    }

    private long tryDecode(long value)
    {
        long second = convert(encoding, value);
        if (!encoding.isEpoch() || (second >= YEAR_1971 && second < YEAR_10000)) {
            return second;
        }
        // A value in a coarser unit decodes to 1970, and one in a finer unit to a year after 9999
        boolean isMissing = EventTimes.normalizeMissing(second) == EventTimes.MISSING;
        if (isMissing) {
            return findPlausibleEncoding(value).isPresent() ? INVALID : EventTimes.MISSING;
        }
        return second < 0 ? second : INVALID;
    }

    private static long convert(TimeEncoding encoding, long value)
    {
        return encoding.isEpoch() ? floorDiv(value, encoding.getUnitsPerSecond()) : NumericDates.decodeYyyymmdd(value);
    }

    private static Optional<TimeEncoding> findPlausibleEncoding(long value)
    {
        return Stream.of(TimeEncoding.values())
                .filter(candidate -> isPlausible(convert(candidate, value)))
                .findFirst();
    }

    private static boolean isPlausible(long second)
    {
        return second >= MIN_PLAUSIBLE_SECOND && second < MAX_PLAUSIBLE_SECOND;
    }

    private RetentionException createException(String value, Optional<TimeEncoding> plausibleEncoding)
    {
        String allowedValues = encoding.isEpoch() ? "a number for a time before the year 10000, and not in 1970" : "a date such as 20240301";
        String hint = plausibleEncoding
                .map(candidate -> "If the whole column is like this value, declare time_encoding = " + SqlText.quoteValue(candidate))
                .orElse("Correct such values, or replace them with NULL in a view");
        return invalidInput("Cannot read the value %s of event_time %s: time_encoding %s needs %s. %s"
                .formatted(value, SqlText.quoteValue(columnName), SqlText.quoteValue(encoding), allowedValues, hint));
    }

    private static long getFirstSecond(int year)
    {
        return BucketUnit.DAY.getFirstSecond(LocalDate.of(year, 1, 1).toEpochDay());
    }
}
