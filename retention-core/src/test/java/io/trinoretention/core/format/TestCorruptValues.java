package io.trinoretention.core.format;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.aggregation.GroupedValueAggregator;
import io.trinoretention.core.io.LittleEndianBytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

import static io.trinoretention.core.format.TestingValues.withChecksum;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestCorruptValues
{
    // The first user of a numeric value
    private static final int KEY_OFFSET = 12;
    private static final int HEAD_OFFSET = 20;
    private static final int BODY_OFFSET = 28;

    @Test
    void testErrorMessages()
    {
        assertRejected(new byte[0], "Not an activity value or an amounts value: the magic number at byte offset 0 must be RACT or RAMT, but is X''");
        assertRejected("PAR1 and more than sixteen bytes".getBytes(UTF_8), "must be RACT or RAMT, but is X'50415231'");
        assertRejected(Arrays.copyOf(createValidValue(), 10), "Corrupt activity value: length must be at least 16 bytes, but is 10");
        int truncatedLength = createValidValue().length - 1;
        assertRejected(Arrays.copyOf(createValidValue(), truncatedLength), "checksum at byte offset %s must be 0x".formatted(truncatedLength - 4));
        assertRejected(createModifiedValue(value -> value[4] = 2), "format version 2, which is newer");
        assertRejected(createModifiedValue(value -> value[4] = 0), "format version at byte offset 4 must be 1, but is 0");
        assertRejected(createModifiedValue(value -> value[5] = 9), "id kind at byte offset 5 must be from 1 to 4, but is 9");
        assertRejected(createModifiedValue(value -> value[6] = -1), "resolution at byte offset 6 must be from 1 to 2, but is 255");
        assertRejected(createModifiedValue(value -> value[7] = 3), "reserved byte at byte offset 7 must be 0, but is 3");
        assertRejected(
                createModifiedValue(value -> LittleEndianBytes.setInt(value, 8, Integer.MAX_VALUE)),
                "user count at byte offset 8 must be 5, but is 2147483647");
        assertRejected(
                createModifiedValue(value -> LittleEndianBytes.setLong(value, KEY_OFFSET, -1)),
                "must be greater than the previous key 0xFFFFFFFFFFFFFFFF0000000000000000");
        int maxBodyLength = createValidValue().length - 4 - BODY_OFFSET;
        assertRejected(
                createModifiedValue(value -> LittleEndianBytes.setInt(value, HEAD_OFFSET, 5000)),
                "body length of the user at byte offset 12 must be at most %s, but is 5000".formatted(maxBodyLength));
        assertRejected(
                createModifiedValue(value -> LittleEndianBytes.setInt(value, HEAD_OFFSET, 86_400 << 15)),
                "second of day of the user at byte offset 12 must be less than 86400, but is 86400");
        assertRejected(
                createModifiedValue(value -> {
                    LittleEndianBytes.setInt(value, HEAD_OFFSET, ValueFormat.LONG_LENGTH);
                    LittleEndianBytes.setInt(value, BODY_OFFSET, Integer.MIN_VALUE);
                }),
                "body length of the user at byte offset 12 must be at most %s, but is 2147483648".formatted(maxBodyLength - 4));
    }

    @Test
    void testBodyErrorsGiveOffsetAndValue()
    {
        assertRejected(createValue("RACT", 0, "0100"), "Corrupt activity value: time delta at byte offset 29 must be positive, but is 0");
        assertRejected(createValue("RACT", 0, "8180808080808000"), "time delta at byte offset 28 must have at most 7 bytes, but has 8");
        assertRejected(createValue("RACT", 0, "018080808008"), "time bucket at byte offset 29 must be at most 2147483647, but is 2147483649");
        assertRejected(createValue("RACT", 0, "018080"), "Corrupt data: varint at byte offset 29 is truncated after 2 bytes");
        assertRejected(createValue("RACT", 0, "80".repeat(11)), "varint at byte offset 28 must have at most 64 bits, but continues after 10 bytes");
        assertRejected(createValue("RACT", 1 << 14, ""), "bitmap at byte offset 28 must have 1 to 512 bytes, but has 0");
        assertRejected(createValue("RACT", 1 << 14, "0100"), "last bitmap byte at byte offset 29 must be non-zero, but is 0");
        assertRejected(createValue("RAMT", 1 << 14, "000002"), "Corrupt amounts value: bitmap flag of the user at byte offset 12 must be 0, but is 1");
        assertRejected(createValue("RAMT", 0, ""), "body length of the user at byte offset 12 must be positive, but is 0");
        assertRejected(createValue("RAMT", 7 << 15, "000002"), "second of day of the user at byte offset 12 must be 0 at day resolution, but is 7");
        assertRejected(createValue("RAMT", 0, "030002"), "first time delta at byte offset 28 must be 0, but is 3");
        assertRejected(createValue("RAMT", 0, "000402000202"), "partition tag at byte offset 32 must be greater than 2, but is 1");
        assertRejected(createValue("RAMT", 0, "000000"), "sum at byte offset 30 must be non-zero, but is 0");
    }

    @Test
    @Timeout(120)
    void testMutatedValuesAreReadOrRejected()
    {
        Random random = new Random(1);
        List<byte[]> seeds = Stream.of("numeric-day", "text-day", "uuid-day", "numeric-second").map(TestingValues::readGoldenFile).toList();
        Set<String> causes = new HashSet<>();
        int acceptedCount = 0;
        for (int round = 0; round < 60_000; round++) {
            byte[] value = mutate(seeds.get(random.nextInt(round % 20 == 0 ? 4 : 3)), random);
            UserSetValue activity;
            try {
                activity = UserSetValue.parse(value);
            }
            catch (RetentionException e) {
                assertThat(e.getKind()).isEqualTo(RetentionException.Kind.INVALID_VALUE);
                causes.add(getMessageTemplate(e));
                continue;
            }
            // every value that passes validation must be safe for every reader
            GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
            aggregator.addValue(0, activity);
            aggregator.addValue(0, activity);
            List<TestingValues.DecodedUser> users = TestingValues.readUsers(activity);
            assertThat(TestingValues.readUsers(UserSetValue.parse(aggregator.buildValue(0).orElseThrow().getBytes()))).isEqualTo(users);
            long maxBucket = users.stream()
                    .mapToLong(user -> Collections.max(user.buckets()))
                    .max()
                    .orElseThrow();
            assertThat(activity.findMaxSecondUpTo(Long.MAX_VALUE)).isEqualTo(activity.getType().resolution().getUnit().getFirstSecond(maxBucket));
            acceptedCount++;
        }
        assertThat(acceptedCount).isGreaterThan(1000);
        assertThat(causes).hasSizeGreaterThanOrEqualTo(19);
    }

    static byte[] mutate(byte[] seed, Random random)
    {
        byte[] value = Arrays.copyOf(seed, random.nextInt(5) == 0 ? 8 + random.nextInt(seed.length) : seed.length);
        for (int change = random.nextInt(3); change >= 0; change--) {
            int position = random.nextInt(value.length - 3);
            switch (random.nextInt(3)) {
                case 0 -> value[position] = (byte) (value[position] ^ (1 << random.nextInt(8)));
                case 1 -> value[position] = (byte) random.nextInt();
                default -> LittleEndianBytes.setInt(value, position, List.of(0, -1, Integer.MAX_VALUE, Integer.MIN_VALUE).get(random.nextInt(4)));
            }
        }
        return random.nextInt(10) == 0 ? value : withChecksum(value);
    }

    /**
     * Returns the message without its offsets and values, so that each check counts as one cause.
     */
    static String getMessageTemplate(RetentionException exception)
    {
        return exception.getMessage().replaceAll("0x\\p{XDigit}+|X'\\p{XDigit}*'|-?\\d+|activity|amounts", "");
    }

    /**
     * Creates a value of numeric ids at day resolution, with one user whose first day is 0.
     */
    private static byte[] createValue(String magic, int headBits, String bodyHex)
    {
        byte[] body = HexFormat.of().parseHex(bodyHex);
        byte[] value = Arrays.copyOf((magic + "\1\1\1\0\1").getBytes(UTF_8), BODY_OFFSET + body.length + 4);
        LittleEndianBytes.setInt(value, HEAD_OFFSET, headBits | body.length);
        System.arraycopy(body, 0, value, BODY_OFFSET, body.length);
        return withChecksum(value);
    }

    private static byte[] createValidValue()
    {
        return TestingValues.readGoldenFile("numeric-day");
    }

    private static byte[] createModifiedValue(Consumer<byte[]> change)
    {
        byte[] value = createValidValue();
        change.accept(value);
        return withChecksum(value);
    }

    private static void assertRejected(byte[] value, String cause)
    {
        assertThatThrownBy(() -> UserSetValue.parse(value)).isInstanceOf(RetentionException.class).hasMessageContaining(cause);
    }
}
