package io.trinoretention.plugin.tablefunction;

import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.Type;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.scan.NamedEventCollector;
import io.trinoretention.core.scan.ScanInput;
import io.trinoretention.core.scan.ScanInputCollector;
import io.trinoretention.core.schema.SourceColumn;
import io.trinoretention.core.schema.SourceLayout;
import io.trinoretention.core.store.event.PackedListCollector;
import io.trinoretention.plugin.reader.EventReader;

import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static java.util.Objects.requireNonNull;

/**
 * Reads the pages of a source, in the activity form or the events form, into a {@link ScanInputCollector}.
 */
final class SourcePageReader
{
    private static final ArrayType DATE_ARRAY = new ArrayType(DATE);

    private final SourceLayout layout;
    private final SegmentReader segments;
    private final ScanInputCollector collector = new ScanInputCollector();
    private final boolean hasFlags;
    // Empty in the activity form
    private final Optional<EventReader> eventReader;
    // Empty unless the call uses event names or the source has the newest days
    private final Optional<NamedEventCollector> namedCollector;
    private final Optional<EventNameReader> nameReader;
    private final Optional<PackedListCollector> packedCollector;

    SourcePageReader(SourceLayout layout, List<Type> types, AnalysisSpec spec, SegmentReader segments, ExecutionLimits limits)
    {
        this.layout = requireNonNull(layout, "layout is null");
        this.segments = requireNonNull(segments, "segments is null");
        this.hasFlags = layout.hasColumn(SourceColumn.IS_START);
        this.eventReader = layout.hasColumn(SourceColumn.USER_ID) ? Optional.of(createEventReader(layout, types)) : Optional.empty();
        boolean separatesRoles = hasFlags || layout.hasColumn(SourceColumn.START_ACTIVITY);
        this.namedCollector = layout.hasColumn(SourceColumn.EVENT_NAME) || layout.hasColumn(SourceColumn.NEWEST_DAYS)
                ? Optional.of(new NamedEventCollector(collector, spec.getEventSelection(), separatesRoles, spec.cutoffPolicy().unit(), limits))
                : Optional.empty();
        this.nameReader = namedCollector.map(EventNameReader::new);
        this.packedCollector = namedCollector.filter(_ -> layout.hasColumn(SourceColumn.PACKED_ACTIVITY)).map(PackedListCollector::new);

        Resolution resolution = Resolution.getRequiredFor(spec.getBucketUnit());
        boolean hasSegments = !layout.segments().isEmpty();
        eventReader.map(EventReader::getIdKind).ifPresent(idKind -> namedCollector.ifPresentOrElse(
                named -> named.initializeEventAggregation(idKind, resolution, hasSegments),
                () -> collector.initializeEventAggregation(idKind, resolution, hasFlags, hasSegments)));
    }

    static byte[] getNullableBytes(Block block, int position)
    {
        return block == null || block.isNull(position) ? null : VARBINARY.getSlice(block, position).getBytes();
    }

    void readPage(Page page)
    {
        if (packedCollector.isPresent()) {
            readPackedRows(page, packedCollector.orElseThrow());
            return;
        }
        eventReader.ifPresentOrElse(reader -> readEvents(page, reader), () -> readActivity(page));
    }

    ResumableWork<List<ScanInput>> getCollector()
    {
        if (packedCollector.isPresent()) {
            return packedCollector.orElseThrow();
        }
        return namedCollector.isPresent() ? namedCollector.orElseThrow() : collector;
    }

    private void readActivity(Page page)
    {
        Block activity = getBlock(page, SourceColumn.ACTIVITY);
        for (int position = 0; position < page.getPositionCount(); position++) {
            int row = position;
            byte[] starts = getNullableBytes(activity == null ? getBlock(page, SourceColumn.START_ACTIVITY) : activity, row);
            byte[] returns = activity == null ? getNullableBytes(getBlock(page, SourceColumn.RETURN_ACTIVITY), row) : starts;
            byte[] amounts = getNullableBytes(getBlock(page, SourceColumn.AMOUNT), row);
            IntSupplier segment = () -> segments.readSegment(page, row);
            if (namedCollector.isEmpty()) {
                collector.addRow(starts, returns, amounts, segment);
                continue;
            }
            NamedEventCollector.NameUsage usage = nameReader.orElseThrow().readUsage(getBlock(page, SourceColumn.EVENT_NAME), row);
            byte[] counts = getNullableBytes(getBlock(page, SourceColumn.EVENT_COUNTS), row);
            long[] newestDays = getNullableDays(getBlock(page, SourceColumn.NEWEST_DAYS), row);
            namedCollector.orElseThrow().addRow(usage, starts, returns, amounts, counts, newestDays, segment);
        }
    }

    private void readPackedRows(Page page, PackedListCollector target)
    {
        for (int position = 0; position < page.getPositionCount(); position++) {
            int row = position;
            target.addRow(
                    nameReader.orElseThrow().readUsage(getBlock(page, SourceColumn.EVENT_NAME), row),
                    getNullableBytes(getBlock(page, SourceColumn.PACKED_ACTIVITY), row),
                    getNullableBytes(getBlock(page, SourceColumn.PACKED_COUNTS), row),
                    getNullableDays(getBlock(page, SourceColumn.NEWEST_DAYS), row),
                    () -> segments.readSegment(page, row));
        }
    }

    private void readEvents(Page page, EventReader reader)
    {
        Block ids = getBlock(page, SourceColumn.USER_ID);
        Block times = getBlock(page, SourceColumn.EVENT_TIME);
        Block names = getBlock(page, SourceColumn.EVENT_NAME);
        Block startFlags = getBlock(page, SourceColumn.IS_START);
        Block returnFlags = getBlock(page, SourceColumn.IS_RETURN);
        Block amounts = getBlock(page, SourceColumn.AMOUNT);
        ValueBlock idValues = ids.getUnderlyingValueBlock();
        ValueBlock timeValues = times.getUnderlyingValueBlock();
        ValueBlock amountValues = amounts == null ? null : amounts.getUnderlyingValueBlock();
        for (int position = 0; position < page.getPositionCount(); position++) {
            boolean isStart = !hasFlags || isTrue(startFlags, position);
            boolean isReturn = hasFlags && isTrue(returnFlags, position);
            boolean hasAmount = amounts != null && !amounts.isNull(position);
            // with names, a row without a role still determines the newest day
            if (!(isStart || isReturn || hasAmount || names != null) || ids.isNull(position) || times.isNull(position)) {
                continue;
            }
            int idPosition = ids.getUnderlyingValuePosition(position);
            int timePosition = times.getUnderlyingValuePosition(position);
            boolean isEvent = hasAmount
                    ? reader.readEvent(idValues, idPosition, timeValues, timePosition, amountValues, amounts.getUnderlyingValuePosition(position))
                    : reader.readEvent(idValues, idPosition, timeValues, timePosition);
            if (!isEvent) {
                continue;
            }
            if (names != null) {
                NamedEventCollector.NameUsage usage = nameReader.orElseThrow().readUsage(names, position);
                namedCollector.orElseThrow().addTimeAndCount(usage, reader.getKey(), reader.getSecond());
                isStart &= usage.isStart();
                isReturn |= namedCollector.orElseThrow().isSeparateReturn(usage);
            }
            if (isStart) {
                collector.addStart(reader.getKey(), reader.getSecond(), segments.readSegment(page, position));
            }
            if (isReturn) {
                collector.addReturn(reader.getKey(), reader.getSecond());
            }
            if (hasAmount) {
                collector.addAmount(reader.getKey(), reader.getSecond(), reader.getAmount());
            }
        }
    }

    private static long[] getNullableDays(Block arrays, int position)
    {
        if (arrays == null || arrays.isNull(position)) {
            return null;
        }
        Block days = DATE_ARRAY.getObject(arrays, position);
        return IntStream.range(0, days.getPositionCount())
                .filter(index -> !days.isNull(index))
                .mapToLong(index -> DATE.getLong(days, index))
                .toArray();
    }

    private static EventReader createEventReader(SourceLayout layout, List<Type> types)
    {
        Type idType = types.get(layout.getPosition(SourceColumn.USER_ID));
        Type timeType = types.get(layout.getPosition(SourceColumn.EVENT_TIME));
        Type amountType = layout.hasColumn(SourceColumn.AMOUNT) ? types.get(layout.getPosition(SourceColumn.AMOUNT)) : BIGINT;
        return new EventReader(idType, timeType, amountType);
    }

    /**
     * Returns null if the source has no such column.
     */
    private Block getBlock(Page page, SourceColumn column)
    {
        return layout.hasColumn(column) ? page.getBlock(layout.getPosition(column)) : null;
    }

    private static boolean isTrue(Block flags, int position)
    {
        return !flags.isNull(position) && BOOLEAN.getBoolean(flags, position);
    }
}
