package io.trinoretention.core.format;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.aggregation.GroupedValueAggregator;
import io.trinoretention.core.collection.AmountList;
import io.trinoretention.core.collection.MutableDecimal128;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;

import static java.math.RoundingMode.HALF_UP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * Users have stored values like the golden files. Neither the files nor what is expected of them may ever change.
 */
final class TestAmounts
{
    // 2024-03-01 09:30:15
    private static final long START = 1_709_285_415L;
    private static final BigDecimal HUGE = BigDecimal.TEN.pow(31);

    private record Entry(long second, long partitionTag, BigDecimal amount) {}

    private static final List<List<Entry>> USERS = List.of(
            List.of(new Entry(START, 0, new BigDecimal("40"))),
            List.of(
                    new Entry(START, 0, new BigDecimal("25")),
                    new Entry(START + 1, 0, new BigDecimal("0.000001")),
                    new Entry(START + 31 * 86_400, 0, new BigDecimal("-40"))),
            List.of(new Entry(-1, 0, HUGE), new Entry(START, -4, HUGE.negate()), new Entry(START, 5, new BigDecimal("0.000007"))),
            LongStream.range(0, 5000).mapToObj(step -> new Entry(START + 200 * step, 0, BigDecimal.valueOf(step + 1, 6))).toList());

    @ParameterizedTest
    @CsvSource({"NUMERIC, DAY", "NUMERIC, SECOND", "UUID, DAY", "UUID, SECOND"})
    void testGoldenFile(IdKind kind, Resolution resolution)
    {
        byte[] golden = TestingValues.readGoldenFile("amounts-1", kind.getSqlName() + "-" + resolution.getSqlName());
        ValueType type = new ValueType(ValueContent.AMOUNTS, kind, resolution);
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        MutableDecimal128 amount = new MutableDecimal128();
        for (int user = 0; user < USERS.size(); user++) {
            for (Entry entry : USERS.get(user)) {
                amount.setDecimal(entry.amount());
                aggregator.addAmount(0, type, TestValueFormatV1.createKey(kind, user), entry.second(), entry.partitionTag(), amount);
                // group 1 gets the golden value and the negation of each entry, which must cancel out
                amount.negate();
                aggregator.addAmount(1, type, TestValueFormatV1.createKey(kind, user), entry.second(), entry.partitionTag(), amount);
            }
        }
        aggregator.addValue(1, UserSetValue.parse(golden));
        assertThat(aggregator.buildValue(0).orElseThrow().getBytes()).isEqualTo(golden);
        assertThat(aggregator.buildValue(1)).isEmpty();
    }

    @Test
    void testDoublesAreRoundedByDecimalRepresentation()
    {
        Random random = new Random(1);
        MutableDecimal128 amount = new MutableDecimal128();
        for (int round = 0; round < 100_000; round++) {
            double number = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(9)).doubleValue();
            amount.setDouble(number);
            assertThat(amount.toBigInteger()).as("%s", number).isEqualTo(BigDecimal.valueOf(number).setScale(6, HALF_UP).unscaledValue());
        }
        amount.setReal(1999.99f);
        assertThat(amount.getLow()).isEqualTo(1_999_990_000);
    }

    @Test
    void testInvalidAmountsAreRejected()
    {
        MutableDecimal128 amount = new MutableDecimal128();
        assertThatThrownBy(() -> amount.setDouble(Double.NaN)).hasMessageContaining("amount must be a finite number or NULL, but is NaN");
        assertThatThrownBy(() -> amount.setReal(Float.NEGATIVE_INFINITY)).hasMessageContaining("but is -Infinity");
        assertThatThrownBy(() -> amount.setDouble(1e32)).hasMessageContaining("1E+32 overflows decimal(38,6)");
        amount.setDouble(6e31);
        amount.add(amount);
        assertThatThrownBy(amount::checkPrecision).hasMessageContaining("1.2E+32 overflows");
        assertThatThrownBy(() -> amount.add(amount)).hasMessageContaining("2.4E+32 overflows");
    }

    @Test
    void testMutatedValuesAreReadOrRejected()
    {
        Random random = new Random(1);
        Set<String> causes = new HashSet<>();
        int acceptedCount = 0;
        byte[] seed = TestingValues.readGoldenFile("amounts-1", "numeric-day");
        for (int round = 0; round < 60_000; round++) {
            UserSetValue value;
            try {
                value = UserSetValue.parse(TestCorruptValues.mutate(seed, random));
            }
            catch (RetentionException e) {
                assertThat(e.getKind()).isEqualTo(RetentionException.Kind.INVALID_VALUE);
                causes.add(TestCorruptValues.getMessageTemplate(e));
                continue;
            }
            // every value that passes validation must be safe to read and to rewrite
            ValueWriter writer = new ValueWriter(value.getType(), UserSetValue.MAX_STORED_BYTES);
            for (UserCursor user = value.createCursor(); user.next(); ) {
                AmountList amounts = new AmountList();
                user.addAmountsTo(amounts, value.getType().resolution().getUnit(), Long.MAX_VALUE);
                writer.writeAmounts(user.getKeyHigh(), user.getKeyLow(), amounts);
            }
            assertThat(UserSetValue.parse(writer.finish().orElseThrow().getBytes()).getUserCount()).isEqualTo(value.getUserCount());
            acceptedCount++;
        }
        assertThat(acceptedCount).isGreaterThan(1000);
        assertThat(causes).hasSizeGreaterThanOrEqualTo(25);
    }
}
