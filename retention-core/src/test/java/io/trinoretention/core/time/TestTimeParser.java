package io.trinoretention.core.time;

import io.trinoretention.core.RetentionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestTimeParser
{
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock =
            """
            2024-03-01                          | 2024-03-01T00:00
            20240301                            | 2024-03-01T00:00
            2024/3/1                            | 2024-03-01T00:00
            2024-3-1                            | 2024-03-01T00:00
            '  2024-03-01\t'                    | 2024-03-01T00:00
            2024-03-01 09:30                    | 2024-03-01T09:30
            2024/03/01 9:30                     | 2024-03-01T09:30
            2024-03-01T09:30:15.999999999999    | 2024-03-01T09:30:15
            2024-03-01t23:59:59z                | 2024-03-01T23:59:59
            2024-03-01 23:30:00,5+08:00         | 2024-03-01T23:30
            2024-03-01 23:30:00 -0800           | 2024-03-01T23:30
            2024-03-01 23:30:00+00              | 2024-03-01T23:30
            2024-03-01 23:30:00.123 UTC         | 2024-03-01T23:30
            2024-03-01 23:30 Asia/Shanghai      | 2024-03-01T23:30
            2024-03-01 asia/shanghai            | 2024-03-01T00:00
            2016-12-31T23:59:60Z                | 2016-12-31T23:59:59
            2024-02-29                          | 2024-02-29T00:00
            1969-12-30 23:59:59                 | 1969-12-30T23:59:59
            1000-01-01                          | 1000-01-01T00:00
            2024.03.01                          | 2024-03-01T00:00
            2024年3月1日                        | 2024-03-01T00:00
            2024年3月1日9:30                    | 2024-03-01T09:30
            20240301093000                      | 2024-03-01T09:30
            20240301T093000Z                    | 2024-03-01T09:30
            Aug 12 2023                         | 2023-08-12T00:00
            March 1, 2024 9:30 PM               | 2024-03-01T21:30
            Sept. 1, 2024, 12:05:01 am UTC      | 2024-09-01T00:05:01
            1 Mar 2024 12:00PM                  | 2024-03-01T12:00
            01-MAR-2024 09:30:00.123 -0500      | 2024-03-01T09:30
            2024-03-01 9:30 America/Chicago     | 2024-03-01T09:30
            9999-12-31                          | 9999-12-31T00:00
            """)
    void testSupportedFormats(String text, LocalDateTime expected)
    {
        assertThat(parse(text.getBytes(UTF_8))).isEqualTo(expected.toEpochSecond(ZoneOffset.UTC));
    }

    @ParameterizedTest
    @ValueSource(strings = {
            "", "  ", "\r\n", "NULL", " None ", "\\N", "NaT", "n/a",
            "0000-00-00", "0000-00-00 00:00:00", "1970-01-01 08:00", "1969-12-31", "0001-01-01T00:00:00Z", "0001-01-02", "0999-12-31 23:59:59",
    })
    void testMissingTimes(String text)
    {
        assertThat(parse(text.getBytes(UTF_8))).isEqualTo(EventTimes.MISSING);
    }

    @ParameterizedTest
    @ValueSource(strings = {
            "01/03/2024", "1.3.2024", "24-03-01", "2024-03", "2024", "2023-02-29", "2024-04-31", "2024-13-01", "2024-03/01", "202403011",
            "1 Mar 24", "Ma 1 2024", "Mar 12024", "2024-03-01 13:30 PM", "1709251200000", "2024-03-01 24:00", "2024-03-01 09",
            "2024-03-01T", "2024-03-01 09:30 Mars/Olympus", "2024-03-01x",
            "2024-03-01-05", "2024-03-01 09:30+99",
    })
    void testInvalidTextIsRejected(String text)
    {
        assertThatThrownBy(() -> parse(text.getBytes(UTF_8)))
                .isInstanceOf(RetentionException.class)
                .hasMessageContainingAll("'" + text + "'", text.matches("\\d{9,}") ? "for epoch" : "date_parse");
    }

    @Test
    void testHintMatchesValue()
    {
        assertThatThrownBy(() -> parse("3/1/2024".getBytes(UTF_8)))
                .hasMessageContainingAll("'%d/%m/%Y') if the day comes first (2024-01-03)", "'%m/%d/%Y') if the month comes first (2024-03-01)");
        assertThatThrownBy(() -> parse("1.15.2024 9:30:00.5 PM".getBytes(UTF_8))).hasMessageContaining("'%m.%d.%Y %h:%i:%s.%f %p'");
        assertThatThrownBy(() -> parse("15-1-2024T09:30".getBytes(UTF_8))).hasMessageContaining("'%d-%m-%YT%H:%i'");
        assertThatThrownBy(() -> parse("1/15/2024".getBytes(UTF_8))).hasMessageContaining("'%m/%d/%Y'").hasMessageNotContaining("%d/%m");
        assertThatThrownBy(() -> parse("1709254800".getBytes(UTF_8))).hasMessageContaining("for epoch seconds").hasMessageNotContaining("date_parse");
        assertThatThrownBy(() -> parse("2024030109".getBytes(UTF_8))).hasMessageContainingAll("for epoch seconds", "'%Y%m%d%H'");
    }

    @Test
    void testMutatedTextIsReadOrRejected()
    {
        Random random = new Random(1);
        byte[] alphabet = "0123456789-/:.+ TZé\0".getBytes(UTF_8);
        List<String> seeds = List.of("2024-03-01T09:30:15.123+08:00", "20240301", "2024/3/1 9:30 Asia/Shanghai");
        int parsedCount = 0;
        for (int round = 0; round < 100_000; round++) {
            byte[] seed = seeds.get(round % seeds.size()).getBytes(UTF_8);
            byte[] text = Arrays.copyOf(seed, 1 + random.nextInt(seed.length + 1));
            text[random.nextInt(text.length)] = alphabet[random.nextInt(alphabet.length)];
            try {
                long second = parse(text);
                if (second != EventTimes.MISSING) {
                    String year = new String(text, UTF_8).strip().substring(0, 4);
                    assertThat(LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC).toString()).startsWith(year);
                    parsedCount++;
                }
            }
            catch (RetentionException e) {
                assertThat(e).hasMessageStartingWith("Cannot read event_time");
            }
        }
        assertThat(parsedCount).isGreaterThan(1000);
    }

    @Test
    void testCachedDateIsNotReusedForSimilarText()
    {
        List<String> texts = List.of(
                "20240301", "2024-03-01", "2024-03-02", "2025-03-01", "2024-03-01 01:00", "2024-03-01 02:00", "2024-03-01      ", "0000-00-00", "Aug 12 2023");
        ZoneOffsetCache zoneOffsets = new ZoneOffsetCache(ZoneId.of("America/New_York"));
        TimeParser reused = new TimeParser();
        Random random = new Random(1);
        for (int round = 0; round < 1000; round++) {
            byte[] text = texts.get(random.nextInt(texts.size())).getBytes(UTF_8);
            assertThat(reused.parse(text, 0, text.length, zoneOffsets)).isEqualTo(new TimeParser().parse(text, 0, text.length, zoneOffsets));
        }
    }

    private static long parse(byte[] text)
    {
        // padded with digits, so that an out-of-range read changes the result
        byte[] padded = new byte[text.length + 2];
        Arrays.fill(padded, (byte) '1');
        System.arraycopy(text, 0, padded, 1, text.length);
        return new TimeParser().parse(padded, 1, text.length);
    }
}
