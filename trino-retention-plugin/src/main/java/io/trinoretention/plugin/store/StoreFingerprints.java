package io.trinoretention.plugin.store;

import com.google.common.hash.Hashing;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.scan.EventRoles;
import io.trinoretention.core.store.ledger.StoreDefinition;
import io.trinoretention.plugin.declaration.ColumnReference;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceDeclaration;
import io.trinoretention.plugin.declaration.SourceProperty;
import io.trinoretention.plugin.sql.Sql;
import io.trinoretention.plugin.storeschema.StoreSchema;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static io.trinoretention.plugin.declaration.SourceProperty.AMOUNT;
import static io.trinoretention.plugin.declaration.SourceProperty.EVENT_TIME;
import static io.trinoretention.plugin.declaration.SourceProperty.IS_RETURN;
import static io.trinoretention.plugin.declaration.SourceProperty.IS_START;
import static io.trinoretention.plugin.declaration.SourceProperty.TABLE_FLAG;
import static io.trinoretention.plugin.declaration.SourceProperty.USER_ID;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Locale.ENGLISH;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

/**
 * Hashes of a declaration, which the name of a store's marker column records. So a mismatch is known before any row is read,
 * and no filter of the reader's can hide it. Stores keep these, so what goes into them can change only with the layout's version.
 */
record StoreFingerprints(ResolvedSource source)
{
    private static final Pattern PLAIN_SEGMENT_NAME = Pattern.compile("[a-z0-9_]{1,100}");

    static final String SEGMENT_PREFIX = "segment_";

    static String getSegmentColumnName(String segmentName)
    {
        String name = segmentName.toLowerCase(ENGLISH);
        return SEGMENT_PREFIX + (PLAIN_SEGMENT_NAME.matcher(name).matches() ? name : hash(List.of(name)));
    }

    static String hash(List<String> parts)
    {
        return Hashing.sha256().hashString(String.join("\n", parts), UTF_8).toString().substring(0, 10);
    }

    String getMarkerColumnName()
    {
        return "store_v%s_%s_%s_%s".formatted(StoreSchema.VERSION, hashIdentity(), hashDefinition(), hashOptions());
    }

    String hashIdentity()
    {
        String zone = source.getDeclaration().getTimeZone().map(value -> value.normalized().getId()).orElse("");
        return hash(List.of(source.getIdKind().getSqlName(), zone));
    }

    // Without the owner, since any schema with an equal declaration may read a store
    String hashDefinition()
    {
        return hash(List.of(HexFormat.of().formatHex(createDefinition().withOwner("").writeTo(new ByteWriter()).toByteArray())));
    }

    String hashOptions()
    {
        SourceDeclaration declaration = source.getDeclaration();
        AnalysisArguments options = declaration.getAnalysisOptions();
        List<String> parts = new ArrayList<>();
        Stream.of(RetentionSpec.COHORTS, RetentionSpec.MODE, CommonParameters.SEGMENT_VALUE, CommonParameters.WEEK_START)
                .forEach(parameter -> parts.add(options.get(parameter).getSqlName()));
        declaration.getMaxOffsets().forEach(offset -> parts.add(offset.toString()));
        parts.add(Boolean.toString(declaration.isEnabled(SourceProperty.WHOLE_DAYS)));
        parts.add(options.find(CommonParameters.SINCE).map(LocalDate::toString).orElse(""));
        EventRoles roles = declaration.getEventRoles();
        roles.startEvents().forEach(name -> parts.add("start " + hash(List.of(name))));
        roles.returnEvents().forEach(name -> parts.add("return " + hash(List.of(name))));
        // the order of segments decides ties
        source.getSegments().forEach(segment -> parts.add(getSegmentColumnName(segment.name())));
        return hash(parts);
    }

    StoreDefinition createDefinition()
    {
        Map<String, String> columns = new HashMap<>();
        for (SourceProperty property : List.of(USER_ID, EVENT_TIME, IS_START, IS_RETURN, AMOUNT, SourceProperty.EVENT_NAME)) {
            source.findColumn(property).ifPresent(column -> columns.put(property.getSqlName(), getColumnName(column)));
        }
        source.getDeclaration().getTimeEncoding().ifPresent(encoding -> columns.put("time_encoding", encoding.getSqlName()));

        String partitioning = Stream.concat(source.getPartitionKey().columns().stream(), source.findColumn(TABLE_FLAG).stream())
                .map(column -> Sql.quoteIdentifier(getColumnName(column)).toString())
                .collect(joining(", "));
        // the base alone, since a longer varchar changes no value, and releases of Trino print parameters differently
        Map<String, String> segmentTypes = source.getSegments().stream()
                .collect(toMap(segment -> segment.name().toLowerCase(ENGLISH), segment -> segment.getTypeName().getBaseName()));
        return new StoreDefinition(
                "%s.%s".formatted(Sql.identifier(source.getSchema().getCatalogName()), Sql.identifier(source.getSchema().getSchemaName())),
                Sql.formatTableName(source.getDeclaration().getSource()),
                (source.getPartitionKey().isEventTime() ? "event_time " : "") + partitioning,
                columns,
                segmentTypes,
                source.getDeclaration().isEnabled(SourceProperty.KEEP_IDS));
    }

    static String getColumnName(ColumnReference column)
    {
        return column.getFullName().toLowerCase(ENGLISH);
    }
}
