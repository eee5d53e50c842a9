package io.trinoretention.plugin.reader;

import io.trino.spi.block.ValueBlock;
import io.trino.spi.type.Type;
import io.trino.spi.type.UuidType;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.aggregation.GroupedValueAggregator;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.subscription.SubscriptionChanges;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.EventTimes;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HexFormat;

import static io.trinoretention.core.RetentionException.invalidInput;
import static java.util.Objects.requireNonNull;

/**
 * Reads and validates the rows of a subscription source. Not thread safe.
 */
public final class SubscriptionReader
{
    public record Types(Type id, Type start, Type end, Type price) {}

    public record Cell(ValueBlock block, int position)
    {
        boolean isNull()
        {
            return block.isNull(position);
        }
    }

    /**
     * One subscription.
     *
     * @param id not NULL
     * @param start not NULL
     * @param includesEndDay true for {@code paid_through}, and false for {@code end_time}
     */
    public record Row(Cell id, Cell start, Cell end, Cell price, boolean includesEndDay) {}

    private final Type idType;
    private final EventReader eventReader;
    private final TimeReader endReader;
    private final AmountReader priceReader;
    private final SubscriptionChanges changes;
    private final MutableDecimal128 zero = new MutableDecimal128();

    public SubscriptionReader(Types types)
    {
        this.idType = requireNonNull(types.id(), "id type is null");
        this.eventReader = new EventReader(types.id(), types.start());
        this.endReader = new TimeReader(types.end());
        this.priceReader = new AmountReader(types.price());
        this.changes = new SubscriptionChanges(eventReader.getIdKind());
    }

    public void addRow(Row row, GroupedValueAggregator aggregator, int group)
    {
        if (!eventReader.readEvent(row.id().block(), row.id().position(), row.start().block(), row.start().position())) {
            return;
        }
        long startDay = BucketUnit.DAY.toBucket(eventReader.getSecond());
        long endDay = readEndDay(row, startDay);
        MutableDecimal128 price = readPrice(row, startDay, endDay);
        if (endDay < startDay) {
            BigDecimal amount = new BigDecimal(price.toBigInteger(), MutableDecimal128.SCALE);
            throw invalidInput("%s and amount %s ends before it starts. Correct the row, or filter it out in a view"
                    .formatted(describeRow(row, startDay, endDay), amount.stripTrailingZeros().toPlainString()));
        }
        boolean endsOnNextDay = row.includesEndDay() && endDay != SubscriptionChanges.NO_END;
        changes.add(aggregator, group, eventReader.getKey(), startDay, endsOnNextDay ? endDay + 1 : endDay, price);
    }

    private long readEndDay(Row row, long startDay)
    {
        try {
            long second = row.end().isNull() ? EventTimes.MISSING : endReader.read(row.end().block(), row.end().position());
            return second == EventTimes.MISSING ? SubscriptionChanges.NO_END : BucketUnit.DAY.toBucket(second);
        }
        catch (RetentionException e) {
            throw invalidInput("%s has an invalid %s, which is read like event_time. %s"
                    .formatted(describeStart(row, startDay), getEndName(row), e.getMessage()));
        }
    }

    private MutableDecimal128 readPrice(Row row, long startDay, long endDay)
    {
        try {
            return row.price().isNull() ? zero : priceReader.read(row.price().block(), row.price().position());
        }
        catch (RetentionException e) {
            throw invalidInput("%s has an invalid amount. %s".formatted(describeRow(row, startDay, endDay), e.getMessage()));
        }
    }

    private String describeRow(Row row, long startDay, long endDay)
    {
        String end = endDay == SubscriptionChanges.NO_END ? "NULL" : LocalDate.ofEpochDay(endDay).toString();
        return "%s, %s %s".formatted(describeStart(row, startDay), getEndName(row), end);
    }

    private String describeStart(Row row, long startDay)
    {
        return "The subscription with user_id %s, event_time %s".formatted(formatId(row.id()), LocalDate.ofEpochDay(startDay));
    }

    private String formatId(Cell id)
    {
        return switch (eventReader.getIdKind()) {
            case NUMERIC -> Long.toString(eventReader.getKey().getNumericId());
            case TEXT -> SqlText.quoteValue(idType.getSlice(id.block(), id.position()).toStringUtf8());
            case VARBINARY -> "X" + SqlText.quoteValue(HexFormat.of().formatHex(idType.getSlice(id.block(), id.position()).getBytes()));
            case UUID -> UuidType.trinoUuidToJavaUuid(idType.getSlice(id.block(), id.position())).toString();
        };
    }

    private static String getEndName(Row row)
    {
        return row.includesEndDay() ? "paid_through" : "end_time";
    }
}
