package io.trinoretention.core.time;

import io.trinoretention.core.RetentionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;

import static io.trinoretention.core.time.TimeEncoding.EPOCH_MICROS;
import static io.trinoretention.core.time.TimeEncoding.EPOCH_MILLIS;
import static io.trinoretention.core.time.TimeEncoding.EPOCH_SECONDS;
import static io.trinoretention.core.time.TimeEncoding.YYYYMMDD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestTimeDecoder
{
    @ParameterizedTest
    @CsvSource(textBlock =
            """
            EPOCH_SECONDS, 1709337599,       2024-03-01T23:59:59
            EPOCH_SECONDS, 1709337599.999,   2024-03-01T23:59:59
            EPOCH_SECONDS, ' 01709337599 ',  2024-03-01T23:59:59
            EPOCH_SECONDS, 31536000,         1971-01-01T00:00:00
            EPOCH_SECONDS, -2208988800.5,    1899-12-31T23:59:59
            EPOCH_MILLIS,  1709337599999,    2024-03-01T23:59:59
            EPOCH_MILLIS,  -2208988800001,   1899-12-31T23:59:59
            EPOCH_MICROS,  1709337599999999, 2024-03-01T23:59:59
            YYYYMMDD,      20240229,         2024-02-29T00:00:00
            YYYYMMDD,      19000101.00,      1900-01-01T00:00:00
            """)
    void testValidValues(TimeEncoding encoding, String value, LocalDateTime expected)
    {
        assertDecoded(encoding, value, expected.toEpochSecond(ZoneOffset.UTC));
    }

    @ParameterizedTest
    @CsvSource(textBlock =
            """
            EPOCH_SECONDS, 0
            EPOCH_SECONDS, -1
            EPOCH_SECONDS, NaN
            EPOCH_SECONDS, -62135596800
            EPOCH_MILLIS,  -28800000
            EPOCH_MICROS,  3600000000
            YYYYMMDD,      0
            YYYYMMDD,      00010101
            YYYYMMDD,      02240301
            YYYYMMDD,      19700101
            """)
    void testMissingValues(TimeEncoding encoding, String value)
    {
        assertDecoded(encoding, value, EventTimes.MISSING);
    }

    @ParameterizedTest
    @CsvSource(textBlock =
            """
            EPOCH_SECONDS, 2024-03-01
            EPOCH_SECONDS, 1709337599x
            EPOCH_SECONDS, 1709337599.5.5
            EPOCH_SECONDS, -
            EPOCH_SECONDS, 500000
            EPOCH_MICROS,  1709337599999999999
            EPOCH_MICROS,  18448453411309551615
            YYYYMMDD,      20230229
            YYYYMMDD,      20241301
            YYYYMMDD,      20240300
            YYYYMMDD,      240301
            YYYYMMDD,      -20240301
            YYYYMMDD,      20240301.5
            """)
    void testInvalidValues(TimeEncoding encoding, String value)
    {
        assertThatThrownBy(() -> decodeText(encoding, value))
                .isInstanceOf(RetentionException.class)
                .hasMessageContainingAll(value, "event_time 'ts'", "time_encoding '%s'".formatted(encoding.getSqlName()));
    }

    @Test
    void testInvalidDoubles()
    {
        assertThatThrownBy(() -> new TimeDecoder(EPOCH_SECONDS, "ts").decode(Double.NEGATIVE_INFINITY)).hasMessageContaining("value -Infinity");
        assertThatThrownBy(() -> new TimeDecoder(YYYYMMDD, "ts").decode(20240301.5)).hasMessageContaining("value 2.02403015E7");
    }

    @Test
    void testValueInAnotherEncodingFails()
    {
        Map<TimeEncoding, Long> values = Map.of(
                EPOCH_SECONDS, 1709337599L,
                EPOCH_MILLIS, 1709337599000L,
                EPOCH_MICROS, 1709337599000000L,
                YYYYMMDD, 20240301L);
        values.forEach((actual, value) -> {
            for (TimeEncoding declared : TimeEncoding.values()) {
                if (declared != actual) {
                    assertThatThrownBy(() -> new TimeDecoder(declared, "ts").decode(value.longValue()))
                            .hasMessageEndingWith("declare time_encoding = '%s'", actual.getSqlName());
                }
            }
        });
    }

    private static void assertDecoded(TimeEncoding encoding, String value, long expectedSecond)
    {
        assertThat(decodeText(encoding, value)).isEqualTo(expectedSecond);
        assertThat(new TimeDecoder(encoding, "ts").decode(Double.parseDouble(value))).isEqualTo(expectedSecond);
    }

    private static long decodeText(TimeEncoding encoding, String value)
    {
        byte[] bytes = ("9" + value + "9").getBytes(UTF_8);
        return new TimeDecoder(encoding, "ts").decode(bytes, 1, bytes.length - 2);
    }
}
