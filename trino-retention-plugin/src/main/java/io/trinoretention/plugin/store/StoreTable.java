package io.trinoretention.plugin.store;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.connector.ColumnSchema;
import io.trino.spi.connector.SchemaTableName;
import io.trinoretention.core.store.ledger.StoreDefinition;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.sql.Sql;
import io.trinoretention.plugin.storeschema.StoreSchema;
import io.trinoretention.plugin.view.SourceData;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.trinoretention.core.RetentionException.invalidDeclaration;
import static java.util.Locale.ENGLISH;
import static java.util.Objects.requireNonNull;

/**
 * The table that a declaration names as its store, once it exists. Only its column names and types are known here.
 */
public final class StoreTable
{
    private static final String IMPORT_MARKER = "imported_history";
    // The only column of the placeholder through which bin/refresh changes column types on a Hive metastore
    private static final String STAGING_MARKER = "staged_replacement";
    private static final Pattern MARKER = Pattern.compile("store_v(\\d{1,9})_(.*)");

    private final ResolvedSource source;
    private final Set<String> columnNames;
    private final StoreLayout layout;
    private final String markerName;
    private final Optional<StoreV1Fingerprints> v1Fingerprints;
    private final DeclarationChange change;

    public StoreTable(ResolvedSource source, List<ColumnSchema> columns)
    {
        this.source = requireNonNull(source, "source is null");
        this.columnNames = columns.stream().map(ColumnSchema::getName).collect(toImmutableSet());
        if (columnNames.contains(STAGING_MARKER)) {
            throw invalidDeclaration(describe("is being replaced, and its rows are in the table of the same name with the suffix _staging. " +
                    "If no run is in progress, replace the store with SELECT * FROM that table, and then drop that table"));
        }
        if (columnNames.contains(IMPORT_MARKER)) {
            layout = StoreLayout.IMPORT;
            markerName = IMPORT_MARKER;
            v1Fingerprints = Optional.empty();
            change = DeclarationChange.COLUMNS;
            return;
        }

        Matcher marker = findMarker();
        int version = Integer.parseInt(marker.group(1));
        List<String> hashes = Splitter.on('_').splitToList(marker.group(2));
        markerName = marker.group();
        if (version == 1 && hashes.size() == StoreV1Fingerprints.HASH_COUNT) {
            List<ColumnSchema> segmentColumns = columns.stream().filter(column -> column.getName().startsWith(StoreFingerprints.SEGMENT_PREFIX)).toList();
            layout = StoreLayout.VERSION_1;
            v1Fingerprints = Optional.of(new StoreV1Fingerprints(source, hashes, segmentColumns));
            change = v1Fingerprints.orElseThrow().findChange();
        }
        else if (version == StoreSchema.VERSION && hashes.size() == 3) {
            layout = StoreLayout.VERSION_2;
            v1Fingerprints = Optional.empty();
            change = findChange(new StoreFingerprints(source), hashes);
        }
        else {
            throw invalidDeclaration(describe("has layout version %s, but this release reads 1 to %s. Upgrade the retention plugin"
                    .formatted(version, StoreSchema.VERSION)));
        }
    }

    public SourceData getData()
    {
        return layout == StoreLayout.VERSION_2 ? new StoredSourceData(source, this) : new StoredSourceDataV1(source, this);
    }

    Sql getName()
    {
        return Sql.quoteIdentifier(source.getDeclaration().getStore().orElseThrow());
    }

    StoreLayout getLayout()
    {
        return layout;
    }

    boolean hasColumn(String name)
    {
        return columnNames.contains(name);
    }

    Optional<StoreDefinition> findReleasedDefinition()
    {
        return v1Fingerprints.map(StoreV1Fingerprints::reconstructDefinition);
    }

    /**
     * Returns the declared segments under their aliases, each after a comma. History has NULL in one that was added since.
     */
    Sql selectSegments()
    {
        return Sql.withLeadingCommas(Streams.zip(source.getSegments().stream(), source.getSegmentAliases().stream(), (segment, alias) -> {
            String column = layout == StoreLayout.IMPORT ? segment.name().toLowerCase(ENGLISH) : StoreFingerprints.getSegmentColumnName(segment.name());
            return Sql.cast(hasColumn(column) ? Sql.quoteIdentifier(column) : Sql.NULL, segment.type()).as(alias);
        }).toList());
    }

    /**
     * Returns a query of one row with {@code aggregate}, which fails unless the store has all its rows of {@code kinds}, and no more.
     */
    Sql selectIfIntact(Sql aggregate, List<String> kinds)
    {
        Sql kindList = Sql.join(", ", kinds.stream().map(Sql::quoteLiteral).toList());
        Sql check = Sql.template("retention_check_store(${kinds}, ${advice}, count(*), count(${marker}), count(row_count), sum(row_count))")
                .bind("kinds", Sql.quoteLiteral(String.join(", ", kinds)))
                .bind("advice", Sql.quoteLiteral(describeRestore()))
                .bind("marker", Sql.identifier(markerName))
                .build();
        return Sql.template(
                        """
                        SELECT if(${check}, ${aggregate})
                        FROM ${store}
                        WHERE kind IN (${kinds}, 'row_count') AND coalesce(counted_kind, kind) IN (${kinds})
                        """)
                .bind("check", check)
                .bind("aggregate", aggregate)
                .bind("store", getName())
                .bind("kinds", kindList)
                .build();
    }

    String describeRestore()
    {
        CatalogSchemaTableName name = source.getDeclaration().getStore().orElseThrow();
        SchemaTableName table = name.getSchemaTableName();
        CatalogSchemaTableName snapshots = new CatalogSchemaTableName(name.getCatalogName(), table.getSchemaName(), table.getTableName() + "$snapshots");
        return "Find the last good snapshot in %s, and run CREATE OR REPLACE TABLE %2$s AS SELECT * FROM %2$s FOR VERSION AS OF its snapshot_id"
                .formatted(Sql.formatTableName(snapshots), Sql.formatTableName(name));
    }

    /**
     * For a statement that copes with a change up to {@code maxChange}, returns what is wrong and what to run.
     */
    Optional<String> findMismatchMessage(DeclarationChange maxChange)
    {
        if (change.compareTo(maxChange) <= 0) {
            return Optional.empty();
        }
        if (change == DeclarationChange.IDENTITY) {
            return Optional.of(describe("was made with another time_zone or kind of user_id, which its history cannot follow. " +
                    "Undo the change, or name a new store"));
        }
        boolean needsRefresh = change == DeclarationChange.OPTIONS;
        String problem = needsRefresh ? "was made with other options" : "was made from other columns";
        return Optional.of(describe("%s. Run CREATE OR REPLACE TABLE %s AS SELECT * FROM %s".formatted(
                layout == StoreLayout.IMPORT ? "holds imported history" : problem,
                Sql.formatTableName(source.getDeclaration().getStore().orElseThrow()),
                source.formatViewName(needsRefresh ? "refresh" : "rebuild"))));
    }

    private Matcher findMarker()
    {
        return columnNames.stream()
                .map(MARKER::matcher)
                .filter(Matcher::matches)
                .findAny()
                .orElseThrow(() -> invalidDeclaration(describe("is a table that no refresh has made, and is never overwritten. Name a new store")));
    }

    private static DeclarationChange findChange(StoreFingerprints declared, List<String> hashes)
    {
        if (!hashes.get(0).equals(declared.hashIdentity())) {
            return DeclarationChange.IDENTITY;
        }
        if (!hashes.get(1).equals(declared.hashDefinition())) {
            return DeclarationChange.COLUMNS;
        }
        return hashes.get(2).equals(declared.hashOptions()) ? DeclarationChange.NONE : DeclarationChange.OPTIONS;
    }

    private String describe(String problem)
    {
        return "The store %s %s".formatted(source.getDeclaration().getStore().orElseThrow(), problem);
    }
}
