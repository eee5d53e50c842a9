package io.trinoretention.cli.dashboard;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Writes the zip that Superset imports. Its importer overwrites a connection of the same name and a dashboard of the same slug,
 * so both get unique names. Importing again replaces only what the last import made.
 */
public final class SupersetImport
{
    // JSON is YAML too
    private static final ObjectMapper JSON = new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);
    private static final String VERSION = "1.0.0";

    private final SourceProfile source;
    private final String uri;
    private final DashboardStyle style;
    private final List<Section> sections;
    private final List<DashboardFilter> filters;

    /**
     * @param address the URI at which Superset connects to Trino, as in {@code trino://superset@trino:8080}
     */
    public SupersetImport(Connection connection, String catalog, String schema, URI address)
            throws SQLException
    {
        this.source = SourceProfile.read(connection, catalog, schema);
        String query = address.getRawQuery() == null ? "" : "?" + address.getRawQuery();
        this.uri = "%s://%s/%s%s".formatted(address.getScheme(), address.getRawAuthority(), URLEncoder.encode(catalog, UTF_8), query);
        this.style = DashboardStyle.fit(connection, source);
        this.sections = new DashboardContent(source).createSections();
        this.filters = DashboardFilter.createFilters(source);
    }

    /**
     * Returns the last segment of the dashboard's URL, after {@code /superset/dashboard/}.
     */
    public String getSlug()
    {
        boolean isSimpleName = source.getQualifiedName().matches("retention\\.[a-z0-9_]+");
        return "trino-retention-" + (isSimpleName ? source.schema() : createUuid(source.getQualifiedName()).substring(0, 8));
    }

    public void write(Path file)
            throws IOException
    {
        Map<String, Object> files = new LinkedHashMap<>();
        files.put("metadata", Map.of("version", VERSION, "type", "Dashboard"));
        files.put("databases/trino", Map.of(
                "database_name", "trino-retention " + createUuid(uri).substring(0, 8),
                "sqlalchemy_uri", uri,
                "allow_csv_upload", false,
                "extra", Map.of(),
                "uuid", createUuid(uri),
                "version", VERSION));
        DashboardLayout layout = new DashboardLayout(sections);
        List<Chart> charts = layout.getCharts();
        Map<Dataset, String> datasetUuids = new HashMap<>();
        collectMetrics(charts).forEach((dataset, metrics) -> datasetUuids.put(dataset, addDataset(files, dataset, metrics)));
        charts.forEach(chart -> layout.setChartUuid(chart, addChart(files, chart, datasetUuids.get(chart.dataset()))));
        files.put("dashboards/dashboard", describeDashboard(layout, datasetUuids));
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, Object> entry : files.entrySet()) {
                zip.putNextEntry(new ZipEntry("dashboard/%s.yaml".formatted(entry.getKey())));
                zip.write(JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(entry.getValue()));
            }
        }
    }

    /**
     * Returns every dataset, with the metrics that the charts compute over it.
     */
    private Map<Dataset, Set<Metric>> collectMetrics(List<Chart> charts)
    {
        Map<Dataset, Set<Metric>> metrics = new LinkedHashMap<>();
        for (Chart chart : charts) {
            chart.streamAllMetrics().forEach(metrics.computeIfAbsent(chart.dataset(), _ -> new LinkedHashSet<>())::add);
        }
        filters.forEach(filter -> filter.target().ifPresent(target -> metrics.putIfAbsent(target.values(), Set.of())));
        return metrics;
    }

    /**
     * Adds the file of a dataset to {@code files}, and returns its uuid.
     */
    private String addDataset(Map<String, Object> files, Dataset dataset, Set<Metric> metrics)
    {
        Map<String, Object> definition = new HashMap<>(Map.of(
                "sql", dataset.buildSql(),
                "schema", source.schema(),
                "columns", dataset.columns().stream().map(SupersetImport::describeColumn).toList(),
                "metrics", metrics.stream().map(SupersetImport::describeMetric).toList(),
                "database_uuid", createUuid(uri),
                "version", VERSION));
        dataset.getDateColumns().stream().findFirst().ifPresent(column -> definition.put("main_dttm_col", column));
        String uuid = hashDefinition(definition);
        definition.put("uuid", uuid);
        // Superset on SQLite requires table_name to be unique across schemas
        definition.put("table_name", dataset.name() + "_" + uuid.substring(0, 8));
        files.put("datasets/trino/" + dataset.name(), definition);
        return uuid;
    }

    private static Map<String, Object> describeColumn(Dataset.Column column)
    {
        return Map.of(
                "column_name", column.name(),
                "verbose_name", column.label(),
                "type", column.type(),
                "is_dttm", column.isDate(),
                "groupby", true,
                "filterable", true);
    }

    private static Map<String, Object> describeMetric(Metric metric)
    {
        return Map.of("metric_name", metric.name(), "verbose_name", metric.label(), "expression", metric.sql(), "d3format", metric.format());
    }

    /**
     * Adds the file of a chart to {@code files}, and returns its uuid.
     */
    private static String addChart(Map<String, Object> files, Chart chart, String datasetUuid)
    {
        Map<String, Object> definition = new HashMap<>(Map.of(
                "slice_name", chart.title(),
                "viz_type", chart.settings().get("viz_type"),
                "params", chart.buildParameters(),
                "dataset_uuid", datasetUuid,
                "version", VERSION));
        String uuid = hashDefinition(definition);
        definition.put("uuid", uuid);
        files.put("charts/" + uuid, definition);
        return uuid;
    }

    private Map<String, Object> describeDashboard(DashboardLayout layout, Map<Dataset, String> datasetUuids)
            throws IOException
    {
        Map<String, Object> metadata = Map.of(
                "native_filter_configuration", filters.stream().map(filter -> describeFilter(filter, layout.getCharts(), datasetUuids)).toList(),
                "cross_filters_enabled", false,
                "filter_bar_orientation", "VERTICAL",
                "label_colors", DashboardStyle.SERIES_COLORS);
        return Map.of(
                "dashboard_title", (source.isSubscription() ? "Subscriptions: " : "Retention and growth: ") + source.getQualifiedName(),
                "slug", getSlug(),
                "published", true,
                "css", style.buildCss(),
                "position", layout.getComponents(),
                "metadata", metadata,
                "uuid", createUuid("dashboard", source.getQualifiedName()),
                "version", VERSION);
    }

    private static Map<String, Object> describeFilter(DashboardFilter filter, List<Chart> charts, Map<Dataset, String> datasetUuids)
    {
        List<Integer> excludedChartIds = IntStream.range(0, charts.size())
                .filter(index -> !filter.appliesTo(charts.get(index)))
                .mapToObj(index -> index + 1)
                .toList();
        Map<String, Object> target = filter.target()
                .map(value -> Map.of("datasetUuid", datasetUuids.get(value.values()), "column", Map.of("name", value.column())))
                .orElse(Map.of());
        return Map.of(
                "id", "NATIVE_FILTER-" + createUuid(filter.name()).substring(0, 8),
                "name", filter.name(),
                "description", filter.description(),
                "type", "NATIVE_FILTER",
                "filterType", filter.target().isPresent() ? "filter_select" : "filter_time",
                "targets", List.of(target),
                "controlValues", filter.buildControlValues(),
                "defaultDataMask", filter.buildDefaultDataMask(),
                "cascadeParentIds", List.of(),
                "scope", Map.of("rootPath", List.of("ROOT_ID"), "excluded", excludedChartIds));
    }

    // Superset never updates a chart or dataset whose uuid it knows, so the uuid must change exactly when the definition does
    private static String hashDefinition(Map<String, Object> definition)
    {
        try {
            return createUuid(JSON.writeValueAsString(definition));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String createUuid(String... parts)
    {
        return UUID.nameUUIDFromBytes(("trino-retention\n" + String.join("\n", parts)).getBytes(UTF_8)).toString();
    }
}
