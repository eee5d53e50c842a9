package io.trinoretention.core.format;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static java.lang.Math.floorDiv;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Users have stored values like these files. Neither the files nor what is expected of them may ever change.
 */
final class TestValueFormatV1
{
    // 2024-03-01 09:30:15
    private static final long START = 1_709_285_415L;
    private static final long DAY = 86_400;

    // One event; a bitmap; deltas from before 1970 to 9999; and, as seconds, a long length
    private static final List<List<Long>> SECONDS = List.of(
            List.of(START),
            List.of(START, START + 1, START + DAY, START + 70 * DAY),
            List.of(-1L, START, 253_402_300_799L),
            List.of(START, START + 2, START + 100),
            LongStream.range(0, 8200).mapToObj(step -> START + 200 * step).toList());

    static Stream<Arguments> listGoldenFiles()
    {
        return Stream.of(IdKind.NUMERIC, IdKind.TEXT, IdKind.VARBINARY, IdKind.UUID)
                .flatMap(kind -> Stream.of(Arguments.of(kind, Resolution.DAY), Arguments.of(kind, Resolution.SECOND)));
    }

    @ParameterizedTest
    @MethodSource("listGoldenFiles")
    void testGoldenFile(IdKind kind, Resolution resolution)
    {
        UserSetValue activity = UserSetValue.parse(TestingValues.readGoldenFile(kind.getSqlName() + "-" + resolution.getSqlName()));

        assertThat(activity.getType().idKind()).isEqualTo(kind);
        assertThat(activity.getType().resolution()).isEqualTo(resolution);
        assertThat(TestingValues.readUsers(activity)).containsExactlyInAnyOrderElementsOf(IntStream.range(0, SECONDS.size())
                .mapToObj(user -> new TestingValues.DecodedUser(
                        createKey(kind, user).getHigh(),
                        createKey(kind, user).getLow(),
                        SECONDS.get(user).get(0),
                        SECONDS.get(user).stream().map(second -> resolution == Resolution.DAY ? floorDiv(second, DAY) : second).distinct().toList()))
                .toList());
    }

    @Test
    void testKeysAndShards()
    {
        UserKey key = new UserKey();
        // the first output of SplitMix64 from the seed 0
        key.setNumber(0x9E3779B97F4A7C15L);
        assertThat(List.of(key.getHigh(), key.getLow(), key.getShard(256))).containsExactly(0xE220A8397B1DCDAFL, 0L, 0xE2L);

        // XXH3-128 of "abc"
        key.setBytes("abc".getBytes(UTF_8), 0, 3);
        assertThat(List.of(key.getHigh(), key.getLow(), key.getShard(256), key.getShard(1000)))
                .containsExactly(0x06B05AB6733A6185L, 0x78AF5F94892F3950L, 6L, 26L);
    }

    static UserKey createKey(IdKind kind, int user)
    {
        UserKey key = new UserKey();
        byte[] name = ("user-" + user).getBytes(UTF_8);
        switch (kind) {
            case NUMERIC -> key.setNumber(user - 1L);
            case TEXT, VARBINARY -> key.setBytes(name, 0, name.length);
            case UUID -> key.setUuid(0x0123456789AB4DEFL, 0x8000000000000000L + user);
        }
        return key;
    }
}
