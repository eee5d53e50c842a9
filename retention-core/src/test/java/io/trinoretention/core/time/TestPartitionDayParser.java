package io.trinoretention.core.time;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.time.LocalDate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestPartitionDayParser
{
    private static final long MARCH_1 = LocalDate.of(2024, 3, 1).toEpochDay();

    private static PartitionDayParser createParser()
    {
        return new PartitionDayParser("dt");
    }

    @ParameterizedTest
    @ValueSource(strings = {
            "2024-03-01", "20240301", "2024/3/1", "Mar 1 2024", "2024-03-01 23:30:00", "2024-03-01T23:30:00-08:00",
            "2024-03-01-09", "2024/03/01/23", "2024-03-01T00", " 2024-03-01 09 ", "2024030109", "2024-03-01-09-30-59",
    })
    void testValidText(String text)
    {
        assertThat(parseText(text)).isEqualTo(MARCH_1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "0000-00-00", "1970-01-01", "1970/01/01/00"})
    void testUndatedText(String text)
    {
        assertThat(parseText(text)).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"eu", "2024-03", "2024-02-30-09", "2024-03-01-24", "2024-03-01-9", "2024-03-01-09-60", "2024030124", "1701011210", "03/01/2024"})
    void testInvalidText(String text)
    {
        assertThatThrownBy(() -> parseText(text))
                .hasMessageStartingWith("Cannot read the value '%s' of partition_column 'dt'", text)
                .hasMessageNotContaining("event_time");
    }

    @Test
    void testYyyymmdd()
    {
        assertThat(createParser().parseYyyymmdd(20240301)).isEqualTo(MARCH_1);
        assertThat(createParser().parseYyyymmdd(0)).isZero();
        assertThatThrownBy(() -> createParser().parseYyyymmdd(202403)).hasMessageStartingWith("Cannot read the value 202403 of partition_column 'dt'");
    }

    @Test
    void testParts()
    {
        assertThat(createParser().combineParts(parsePart("2024"), parsePart("03"), parsePart("1"))).isEqualTo(MARCH_1);
        assertThat(parsePart("null")).isEqualTo(PartitionDayParser.NULL_PART);
        assertThatThrownBy(() -> parsePart("Mar")).hasMessageStartingWith("Cannot read the value 'Mar' of partition_columns");
        assertThatThrownBy(() -> createParser().combineParts(24, 3, 1)).hasMessageContaining("(24, 3, 1)");
        assertThatThrownBy(() -> createParser().combineParts(2024, 3, Long.MAX_VALUE)).hasMessageContaining("partition_columns");
    }

    private static long parseText(String text)
    {
        byte[] bytes = ("9" + text + "9").getBytes(UTF_8);
        return createParser().parseText(bytes, 1, bytes.length - 2);
    }

    private static long parsePart(String text)
    {
        byte[] bytes = text.getBytes(UTF_8);
        return createParser().parsePart(bytes, 0, bytes.length);
    }
}
