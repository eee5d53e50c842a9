package io.trinoretention.core.time;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.io.LittleEndianBytes;
import io.trinoretention.core.io.NullTokens;

import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import static io.trinoretention.core.RetentionException.invalidInput;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Locale.ENGLISH;

/**
 * Parses the wall-clock time of unambiguous date and time formats. Not thread safe.
 */
public final class TimeParser
{
    private static final byte[] ZERO_DATE = "0000-00-00".getBytes(UTF_8);
    private static final byte[] NOT_A_TIME = "nat".getBytes(UTF_8);
    private static final byte[] YEAR_SIGN = "年".getBytes(UTF_8);
    private static final byte[] MONTH_SIGN = "月".getBytes(UTF_8);
    private static final byte[] DAY_SIGN = "日".getBytes(UTF_8);
    private static final List<byte[]> MONTH_NAMES = Stream.of(Month.values()).map(month -> month.name().toLowerCase(ENGLISH).getBytes(UTF_8)).toList();
    private static final int SHORT_NAME_LENGTH = 3;

    private byte[] text;
    private int start;
    private int position;
    private int end;

    // A cache of the last date without a time, keyed by its first and last eight bytes, since a partition column repeats it in every row
    private long dateHead;
    private long dateTail;
    private int dateLength;
    private long dateSecond;

    private boolean hasTimeOfDay;
    private boolean hasNamedZone;
    private int offsetSeconds;
    // The last zone that was named, and its rules. An abbreviation has none, since it can stand for several zones.
    private byte[] zoneName = {};
    private Optional<ZoneRules> zoneRules = Optional.empty();

    /**
     * Returns the wall-clock second as written, ignoring any zone in the text, or {@link EventTimes#MISSING}.
     */
    public long parse(byte[] utf8, int offset, int length)
    {
        if (length < Long.BYTES || length > 2 * Long.BYTES) {
            return parseUncached(utf8, offset, length);
        }
        long head = LittleEndianBytes.getLong(utf8, offset);
        long tail = LittleEndianBytes.getLong(utf8, offset + length - Long.BYTES);
        if (head != dateHead || tail != dateTail || length != dateLength) {
            long second = parseUncached(utf8, offset, length);
            if (hasTimeOfDay) {
                return second;
            }
            dateHead = head;
            dateTail = tail;
            dateLength = length;
            dateSecond = second;
        }
        hasTimeOfDay = false;
        return dateSecond;
    }

    private long parseUncached(byte[] utf8, int offset, int length)
    {
        text = utf8;
        position = offset;
        end = offset + length;
        skipBlanks();
        while (end > position && NullTokens.isBlank(text[end - 1])) {
            end--;
        }
        start = position;
        hasTimeOfDay = false;
        hasNamedZone = false;
        offsetSeconds = 0;
        if (isMissing()) {
            return EventTimes.MISSING;
        }
        int digitCount = countDigitsAhead();
        if (digitCount > 4) {
            return EventTimes.normalizeMissing(parseCompact());
        }
        long midnight = digitCount == 4 ? parseYearFirst() : parseDateWithMonthName();
        return EventTimes.normalizeMissing(parseTimeAndZone(midnight));
    }

    /**
     * Returns the wall-clock second in the zone of {@code zoneOffsets}. Text without a zone is UTC, and a date without a time is not converted.
     */
    public long parse(byte[] utf8, int offset, int length, ZoneOffsetCache zoneOffsets)
    {
        long second = parse(utf8, offset, length);
        if (second == EventTimes.MISSING || !hasTimeOfDay) {
            return second;
        }
        if (hasNamedZone) {
            offsetSeconds = zoneRules
                    .orElseThrow(this::ambiguousZoneException)
                    .getOffset(LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC))
                    .getTotalSeconds();
        }
        return EventTimes.normalizeMissing(zoneOffsets.toLocalSecond(second - offsetSeconds));
    }

    private boolean isMissing()
    {
        if (!isAtDigit()) {
            return NullTokens.isNullToken(text, start, end) || NullTokens.equalsToken(text, start, end, NOT_A_TIME);
        }
        return text[start] == '0' && accept(ZERO_DATE);
    }

    private long parseCompact()
    {
        int year = parseNumber(4, 4, 9999);
        int month = parseNumber(2, 2, 12);
        int day = parseNumber(2, 2, 31);
        long second = toMidnightSecond(year, month, day);
        if (position < end) {
            acceptLetter('t');
            hasTimeOfDay = true;
            second += parseNumber(2, 2, 23) * 3600L;
            second += parseNumber(2, 2, 59) * 60L;
            second += parseSeconds();
            parseZone();
        }
        return second;
    }

    private long parseYearFirst()
    {
        int year = parseNumber(4, 4, 9999);
        boolean hasCjkSeparators = accept(YEAR_SIGN);
        char separator = position < end ? (char) text[position] : ' ';
        checkSyntax(hasCjkSeparators || accept('-') || accept('/') || accept('.'));
        int month = parseNumber(1, 2, 12);
        checkSyntax(hasCjkSeparators ? accept(MONTH_SIGN) : accept(separator));
        int day = parseNumber(1, 2, 31);
        checkSyntax(!hasCjkSeparators || accept(DAY_SIGN));
        return toMidnightSecond(year, month, day);
    }

    private long parseDateWithMonthName()
    {
        int day;
        int month;
        if (isAtDigit()) {
            day = parseNumber(1, 2, 31);
            skipPunctuation();
            month = parseMonthName();
        }
        else {
            month = parseMonthName();
            skipPunctuation();
            day = parseNumber(1, 2, 31);
            checkSyntax(!isAtDigit());
        }
        skipPunctuation();
        int year = parseNumber(4, 4, 9999);
        checkSyntax(!isAtDigit());
        accept(',');
        return toMidnightSecond(year, month, day);
    }

    private int parseMonthName()
    {
        int from = position;
        while (position < end && Character.isLetter(text[position])) {
            position++;
        }
        int length = position - from;
        for (int month = 0; month < MONTH_NAMES.size(); month++) {
            byte[] name = MONTH_NAMES.get(month);
            if (length >= SHORT_NAME_LENGTH && length <= name.length && NullTokens.isTokenPrefix(text, from, length, name)) {
                return month + 1;
            }
        }
        throw parseException();
    }

    private long parseTimeAndZone(long midnight)
    {
        // a time follows the sign for "day" without a space
        boolean endsWithDaySign = text[position - 1] < 0;
        hasTimeOfDay = acceptLetter('t') || ((skipBlanks() || endsWithDaySign) && isAtDigit());
        // 2024-03-01-05 is an hour's partition, and not a zone
        checkSyntax(hasTimeOfDay || !accept('-'));
        long second = hasTimeOfDay ? midnight + parseTimeOfDay() : midnight;
        parseZone();
        return second;
    }

    private long toMidnightSecond(int year, int monthOfYear, int dayOfMonth)
    {
        long month = EpochMonths.toEpochMonth(year, monthOfYear);
        long day = EpochMonths.getFirstDay(month) + dayOfMonth - 1;
        checkSyntax(monthOfYear > 0 && dayOfMonth > 0 && day < EpochMonths.getFirstDay(month + 1));
        return BucketUnit.DAY.getFirstSecond(day);
    }

    private int parseTimeOfDay()
    {
        int hour = parseNumber(1, 2, 23);
        checkSyntax(accept(':'));
        int second = parseNumber(2, 2, 59) * 60;
        if (accept(':')) {
            second += parseSeconds();
        }
        skipBlanks();
        int mark = position;
        boolean isAfternoon = acceptLetter('p');
        if ((isAfternoon || acceptLetter('a')) && acceptLetter('m') && (position == end || NullTokens.isBlank(text[position]))) {
            checkSyntax(hour >= 1 && hour <= 12);
            return (hour % 12 + (isAfternoon ? 12 : 0)) * 3600 + second;
        }
        position = mark;
        return hour * 3600 + second;
    }

    private int parseSeconds()
    {
        // a leap second stays in its minute
        int second = Math.min(parseNumber(2, 2, 60), 59);
        if (accept('.') || accept(',')) {
            checkSyntax(isAtDigit());
            position += countDigitsAhead();
        }
        return second;
    }

    private void parseZone()
    {
        skipBlanks();
        if (position == end || (position == end - 1 && acceptLetter('z'))) {
            return;
        }
        boolean isNegativeOffset = accept('-');
        if (isNegativeOffset || accept('+')) {
            int minutes = parseNumber(2, 2, 18) * 60;
            if (accept(':') || isAtDigit()) {
                minutes += parseNumber(2, 2, 59);
            }
            checkSyntax(position == end);
            offsetSeconds = minutes * (isNegativeOffset ? -60 : 60);
            return;
        }
        checkSyntax(NullTokens.isBlank(text[position - 1]));
        if (!Arrays.equals(text, position, end, zoneName, 0, zoneName.length)) {
            String name = new String(text, position, end - position, UTF_8);
            Optional<ZoneRules> rules = EventTimes.findZone(name).map(ZoneId::getRules);
            checkSyntax(rules.isPresent() || ZoneId.SHORT_IDS.containsKey(name.toUpperCase(ENGLISH)));
            zoneRules = rules;
            zoneName = Arrays.copyOfRange(text, position, end);
        }
        hasNamedZone = true;
    }

    private int parseNumber(int minDigits, int maxDigits, int maxValue)
    {
        int value = 0;
        int digitCount = 0;
        while (digitCount < maxDigits && isAtDigit()) {
            value = value * 10 + text[position++] - '0';
            digitCount++;
        }
        checkSyntax(digitCount >= minDigits && value <= maxValue);
        return value;
    }

    private int countDigitsAhead()
    {
        int from = position;
        while (isAtDigit()) {
            position++;
        }
        int digitCount = position - from;
        position = from;
        return digitCount;
    }

    private boolean isAtDigit()
    {
        return position < end && text[position] >= '0' && text[position] <= '9';
    }

    private boolean accept(char expected)
    {
        if (position < end && text[position] == expected) {
            position++;
            return true;
        }
        return false;
    }

    private boolean accept(byte[] expected)
    {
        if (position < end &&
                text[position] == expected[0] &&
                Arrays.equals(text, position, Math.min(end, position + expected.length), expected, 0, expected.length)) {
            position += expected.length;
            return true;
        }
        return false;
    }

    private boolean acceptLetter(char lowerCase)
    {
        return accept(Character.toUpperCase(lowerCase)) || accept(lowerCase);
    }

    private void skipPunctuation()
    {
        if (!accept('-') && !accept('/')) {
            accept('.');
            accept(',');
            skipBlanks();
        }
    }

    private boolean skipBlanks()
    {
        int from = position;
        while (position < end && NullTokens.isBlank(text[position])) {
            position++;
        }
        return position > from;
    }

    private void checkSyntax(boolean valid)
    {
        if (!valid) {
            throw parseException();
        }
    }

    private RetentionException parseException()
    {
        return invalidInput("Cannot read event_time %s: %s".formatted(SqlText.quoteValue(getText()), TimeConversionHints.getHintForText(getText())));
    }

    private RetentionException ambiguousZoneException()
    {
        return invalidInput(("Cannot move event_time %s to another zone, since an abbreviation can stand for several zones. " +
                "Replace it with an offset, or a name such as Asia/Kolkata").formatted(SqlText.quoteValue(getText())));
    }

    private String getText()
    {
        return new String(text, start, end - start, UTF_8);
    }
}
