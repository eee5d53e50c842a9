package io.trinoretention.cli.demo;

import java.util.DoubleSummaryStatistics;
import java.util.List;

import static java.util.Locale.ENGLISH;

/**
 * Renders the rows of {@code retention()} as a cohort triangle.
 */
final class HeatMap
{
    record Cell(String cohort, int offset, long cohortSize, double rate, boolean complete) {}

    // Blues of the 256-color palette, light to dark
    private static final int[] SHADES = {255, 195, 153, 117, 75, 33, 26, 19};
    private static final int BLACK = 16;
    private static final int WHITE = 231;

    private HeatMap() {}

    /**
     * Converts rows of cohort, offset, size, rate and is_complete.
     */
    static List<Cell> toCells(List<List<Object>> rows)
    {
        return rows.stream()
                .map(row -> new Cell(row.get(0).toString(), (int) row.get(1), (long) row.get(2), (double) row.get(3), (boolean) row.get(4)))
                .toList();
    }

    /**
     * Renders cells that are sorted by cohort and offset.
     */
    static String render(List<Cell> cells, boolean colored)
    {
        // the rate at offset 0 is usually 100%, which would dominate the color scale
        DoubleSummaryStatistics rates = cells.stream()
                .filter(cell -> cell.offset() > 0 && cell.complete())
                .mapToDouble(Cell::rate)
                .summaryStatistics();
        StringBuilder text = new StringBuilder("cohort        users ");
        cells.stream()
                .map(Cell::offset)
                .distinct()
                .forEach(offset -> text.append(String.format(ENGLISH, "%5d ", offset)));
        for (Cell cell : cells) {
            if (cell.offset() == 0) {
                text.append(String.format(ENGLISH, "%n%s %,8d ", cell.cohort(), cell.cohortSize()));
            }
            String label = String.format(ENGLISH, "%4.0f%%%s", cell.rate() * 100, cell.complete() ? " " : "*");
            double intensity = (cell.rate() - rates.getMin()) / (rates.getMax() - rates.getMin());
            text.append(colored ? colorize(label, intensity) : label);
        }
        return text.append(String.format("%n* this period is not over yet")).toString();
    }

    private static String colorize(String label, double intensity)
    {
        int shade = Math.clamp((long) (intensity * (SHADES.length - 1)), 0, SHADES.length - 1);
        return "\u001B[48;5;%s;38;5;%sm%s\u001B[0m".formatted(SHADES[shade], shade > SHADES.length / 2 ? WHITE : BLACK, label);
    }
}
