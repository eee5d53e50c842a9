package io.trinoretention.cli.demo;

import org.junit.jupiter.api.Test;

import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

final class TestHeatMap
{
    private static final List<HeatMap.Cell> CELLS = List.of(
            new HeatMap.Cell("2024-01-01", 0, 1200, 1, true),
            new HeatMap.Cell("2024-01-01", 1, 1200, 0.5, true),
            new HeatMap.Cell("2024-01-01", 2, 1200, 0.254, true),
            new HeatMap.Cell("2024-01-08", 0, 7, 1, false));

    @Test
    void testPlainOutput()
    {
        assertThat(HeatMap.render(CELLS, false).lines().map(String::stripTrailing)).containsExactly(
                "cohort        users     0     1     2",
                "2024-01-01    1,200  100%   50%   25%",
                "2024-01-08        7  100%*",
                "* this period is not over yet");
    }

    @Test
    void testColoredOutput()
    {
        String colored = HeatMap.render(CELLS, true);

        assertThat(colored).contains("48;5;19;38;5;231m  50%", "48;5;255;38;5;16m  25%");
        assertThat(colored.replaceAll("\u001B\\[[\\d;]+m", "")).isEqualTo(HeatMap.render(CELLS, false));
    }
}
