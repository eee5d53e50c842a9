package io.trinoretention.core.io;

import java.util.List;
import java.util.stream.Stream;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * The tokens that applications write for a missing id or time.
 */
public final class NullTokens
{
    private static final String NIL_UUID = "00000000-0000-0000-0000-000000000000";
    private static final List<String> SHORT_TOKENS = List.of("", "null", "none", "nil", "nan", "n/a", "undefined", "unknown", "anonymous", "\\n", "(not set)");
    private static final byte[][] TOKENS = Stream.concat(SHORT_TOKENS.stream(), Stream.of(NIL_UUID))
            .map(token -> token.getBytes(UTF_8))
            .toArray(byte[][]::new);
    // For each lower-case first byte, bit N is set if a token of N bytes starts with it. One lookup rejects nearly every real id.
    private static final long[] LENGTH_MASKS_BY_FIRST_BYTE = new long[256];

    private static final long NIL_UUID_PREFIX = LittleEndianBytes.getLong(NIL_UUID.getBytes(UTF_8), 0);
    private static final int MAX_SHORT_TOKEN_LENGTH = SHORT_TOKENS.stream()
            .mapToInt(String::length)
            .max()
            .orElseThrow();

    static {
        for (byte[] token : TOKENS) {
            if (token.length > 0) {
                LENGTH_MASKS_BY_FIRST_BYTE[toLowerCase(token[0])] |= 1L << token.length;
            }
        }
    }

    private NullTokens() {}

    /**
     * Returns true if the UTF-8 from {@code start} to {@code end}, trimmed and ignoring case, is empty or a null token.
     */
    public static boolean isNullToken(byte[] text, int start, int end)
    {
        // most ids are longer than every token but the nil UUID
        if (end - start > MAX_SHORT_TOKEN_LENGTH &&
                !isBlank(text[start]) &&
                !isBlank(text[end - 1]) &&
                LittleEndianBytes.getLong(text, start) != NIL_UUID_PREFIX) {
            return false;
        }
        while (start < end && isBlank(text[start])) {
            start++;
        }
        while (start < end && isBlank(text[end - 1])) {
            end--;
        }
        if (start < end && ((LENGTH_MASKS_BY_FIRST_BYTE[toLowerCase(text[start])] >>> (end - start)) & 1) == 0) {
            return false;
        }
        for (byte[] token : TOKENS) {
            if (equalsToken(text, start, end, token)) {
                return true;
            }
        }
        return false;
    }

    public static boolean equalsToken(byte[] text, int start, int end, byte[] lowerCaseToken)
    {
        return end - start == lowerCaseToken.length && isTokenPrefix(text, start, end - start, lowerCaseToken);
    }

    /**
     * Returns true if the {@code length} bytes from {@code start}, ignoring case, are a prefix of {@code lowerCaseToken}.
     */
    public static boolean isTokenPrefix(byte[] text, int start, int length, byte[] lowerCaseToken)
    {
        for (int i = 0; i < length; i++) {
            if (toLowerCase(text[start + i]) != lowerCaseToken[i]) {
                return false;
            }
        }
        return true;
    }

    public static boolean isBlank(byte character)
    {
        return character <= ' ' && (character == ' ' || (character >= '\t' && character <= '\r'));
    }

    private static int toLowerCase(byte character)
    {
        return Character.toLowerCase(Byte.toUnsignedInt(character));
    }
}
