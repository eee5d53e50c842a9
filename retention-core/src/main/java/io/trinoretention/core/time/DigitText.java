package io.trinoretention.core.time;

import io.trinoretention.core.io.NullTokens;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A range of UTF-8 bytes that is expected to contain decimal digits.
 *
 * @param end exclusive
 */
@SuppressWarnings("ArrayRecordComponent")
record DigitText(byte[] utf8, int start, int end)
{
    static final long NOT_DIGITS = -1;

    static DigitText trim(byte[] utf8, int offset, int length)
    {
        int start = offset;
        int end = offset + length;
        while (start < end && NullTokens.isBlank(utf8[start])) {
            start++;
        }
        while (end > start && NullTokens.isBlank(utf8[end - 1])) {
            end--;
        }
        return new DigitText(utf8, start, end);
    }

    int getLength()
    {
        return end - start;
    }

    byte getByte(int index)
    {
        return utf8[start + index];
    }

    boolean isNullToken()
    {
        return NullTokens.isNullToken(utf8, start, end);
    }

    /**
     * Returns the number from {@code fromIndex} to {@code toIndex} (exclusive),
     * or {@link #NOT_DIGITS} if the range is empty, has another character or overflows.
     */
    long parseDigits(int fromIndex, int toIndex)
    {
        long value = 0;
        for (int index = fromIndex; index < toIndex; index++) {
            int digit = getByte(index) - '0';
            if (digit < 0 || digit > 9 || value >= Long.MAX_VALUE / 10) {
                return NOT_DIGITS;
            }
            value = value * 10 + digit;
        }
        return fromIndex < toIndex ? value : NOT_DIGITS;
    }

    /**
     * Returns the index of the first character at or after {@code fromIndex} that is not between {@code min} and {@code max}, or the length.
     */
    int skipRange(int fromIndex, char min, char max)
    {
        int index = fromIndex;
        while (index < getLength() && getByte(index) >= min && getByte(index) <= max) {
            index++;
        }
        return index;
    }

    @Override
    public String toString()
    {
        return new String(utf8, start, getLength(), UTF_8);
    }
}
