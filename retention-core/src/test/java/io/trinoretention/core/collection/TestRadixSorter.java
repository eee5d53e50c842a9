package io.trinoretention.core.collection;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

import static java.util.Comparator.comparingInt;
import static org.assertj.core.api.Assertions.assertThat;

final class TestRadixSorter
{
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 17, 5000})
    void testSortMatchesStableComparisonSort(int rowCount)
    {
        Random random = new Random(rowCount);
        for (int round = 0; round < 40; round++) {
            int fromRow = random.nextInt(3);
            // from constant columns to those that span all integers
            List<int[]> columns = random.ints(1 + random.nextInt(4), 0, 34)
                    .mapToObj(shift -> random.longs(fromRow + rowCount + 1L).mapToInt(number -> (int) (number >> 30 >> shift)).toArray())
                    .map(column -> random.nextInt(5) == 0 ? new int[column.length] : column)
                    .toList();
            Comparator<Integer> comparator = columns.stream()
                    .map(column -> Comparator.<Integer>comparingInt(row -> column[row]))
                    .reduce(Comparator::thenComparing)
                    .orElseThrow();
            int[] expected = IntStream.range(fromRow, fromRow + rowCount).boxed().sorted(comparator).mapToInt(Integer::intValue).toArray();
            assertThat(RadixSorter.sort(columns, fromRow, fromRow + rowCount)).isEqualTo(expected);
        }
    }
}
