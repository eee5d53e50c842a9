package io.trinoretention.plugin.store;

import io.trino.spi.connector.ColumnSchema;
import io.trinoretention.core.store.ledger.StoreDefinition;
import io.trinoretention.plugin.declaration.ColumnReference;
import io.trinoretention.plugin.declaration.PartitionKey;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceProperty;
import io.trinoretention.plugin.reader.TrinoTypes;
import io.trinoretention.plugin.sql.Sql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.trinoretention.plugin.declaration.SourceProperty.AMOUNT;
import static io.trinoretention.plugin.declaration.SourceProperty.EVENT_TIME;
import static io.trinoretention.plugin.declaration.SourceProperty.IS_RETURN;
import static io.trinoretention.plugin.declaration.SourceProperty.IS_START;
import static io.trinoretention.plugin.declaration.SourceProperty.PARTITION_COLUMN;
import static io.trinoretention.plugin.declaration.SourceProperty.TABLE_FLAG;
import static io.trinoretention.plugin.declaration.SourceProperty.USER_ID;
import static java.util.Locale.ENGLISH;

/**
 * Compares a declaration with the marker column of a store of release 0.2.0, which recorded nothing else of its own.
 *
 * @param hashes of the identity, the columns that history cannot follow, the source and segments, and the options
 * @param segmentColumns the store's, in order
 */
record StoreV1Fingerprints(ResolvedSource source, List<String> hashes, List<ColumnSchema> segmentColumns)
{
    static final int HASH_COUNT = 4;

    // No option matters, because the views of such a store are counted from its activity
    DeclarationChange findChange()
    {
        if (!hashes.get(0).equals(new StoreFingerprints(source).hashIdentity())) {
            return DeclarationChange.IDENTITY;
        }
        List<String> segments = source.getSegments().stream()
                .map(segment -> StoreFingerprints.getSegmentColumnName(segment.name()) + " " + segment.getTypeName().getBaseName())
                .toList();
        boolean needsNames = source.hasColumn(SourceProperty.EVENT_NAME);
        return hasSameColumns() && hasSource(segments) && !needsNames ? DeclarationChange.NONE : DeclarationChange.COLUMNS;
    }

    /**
     * Returns the declared definition, with whatever the hashes show to have been different.
     */
    StoreDefinition reconstructDefinition()
    {
        StoreDefinition declared = new StoreFingerprints(source).createDefinition();
        Map<String, String> segmentTypes = new LinkedHashMap<>();
        List<String> hashedSegments = new ArrayList<>();
        for (ColumnSchema column : segmentColumns) {
            // Iceberg widens some types, so the source's own is the one that was hashed
            Optional<ColumnReference> segment = findDeclaredSegment(column);
            String type = segment.map(ColumnReference::getTypeName).orElseGet(() -> TrinoTypes.toTypeName(column.getType())).getBaseName();
            String name = segment.map(ColumnReference::name).orElse(column.getName().substring(StoreFingerprints.SEGMENT_PREFIX.length()));
            segmentTypes.put(name.toLowerCase(ENGLISH), type);
            hashedSegments.add(column.getName() + " " + type);
        }
        Map<String, String> columns = new HashMap<>(declared.columns());
        if (!hasSameColumns()) {
            columns.put("user_id, event_time, is_start, is_return, amount or keep_ids", "unknown");
        }
        return new StoreDefinition(
                declared.owner(),
                hasSource(hashedSegments) ? declared.source() : "another source, or one with other types",
                hasSameColumns() ? declared.partitioning() : "unknown",
                columns,
                segmentTypes,
                declared.keepsIds());
    }

    private Optional<ColumnReference> findDeclaredSegment(ColumnSchema column)
    {
        return source.getSegments().stream()
                .filter(segment -> StoreFingerprints.getSegmentColumnName(segment.name()).equals(column.getName()))
                .findAny();
    }

    private boolean hasSameColumns()
    {
        List<String> parts = new ArrayList<>();
        for (SourceProperty property : List.of(USER_ID, EVENT_TIME, IS_START, IS_RETURN, AMOUNT, PARTITION_COLUMN, TABLE_FLAG)) {
            parts.add(source.findColumn(property).map(StoreFingerprints::getColumnName).orElse(""));
        }
        parts.add(Boolean.toString(source.getDeclaration().isEnabled(SourceProperty.KEEP_IDS)));
        boolean hasNewerProperty = source.getPartitionKey().kind() == PartitionKey.Kind.PARTS || source.getDeclaration().getTimeEncoding().isPresent();
        return !hasNewerProperty && hashes.get(1).equals(StoreFingerprints.hash(parts));
    }

    private boolean hasSource(List<String> segments)
    {
        List<String> parts = new ArrayList<>(List.of(Sql.quoteIdentifier(source.getDeclaration().getSource()).toString()));
        parts.addAll(segments);
        return hashes.get(2).equals(StoreFingerprints.hash(parts));
    }
}
