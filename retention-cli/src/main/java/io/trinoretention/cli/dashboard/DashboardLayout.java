package io.trinoretention.cli.dashboard;

import io.trinoretention.cli.dashboard.Section.Row;
import io.trinoretention.cli.dashboard.Section.Tab;
import io.trinoretention.cli.dashboard.Section.Tabs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The {@code position} property of a Superset dashboard: a tree of components, each of which lists the ids of its children and its ancestors.
 */
final class DashboardLayout
{
    private static final String GRID_ID = "GRID_ID";
    private static final int GRID_COLUMN_COUNT = 12;

    // The field names are Superset's
    private record Component(String id, String type, List<String> parents, List<String> children, Map<String, Object> meta) {}

    private final Map<String, Object> components = new LinkedHashMap<>(Map.of("DASHBOARD_VERSION_KEY", "v2"));
    private final Map<Chart, Component> componentsByChart = new LinkedHashMap<>();

    DashboardLayout(List<Section> sections)
    {
        Component root = new Component("ROOT_ID", "ROOT", List.of(), new ArrayList<>(), Map.of());
        components.put(root.id(), root);
        addSections(addComponent(root, GRID_ID, "GRID", Map.of()), sections);
    }

    Map<String, Object> getComponents()
    {
        return components;
    }

    /**
     * The id of a chart within the import is its index in this list, plus one.
     */
    List<Chart> getCharts()
    {
        return List.copyOf(componentsByChart.keySet());
    }

    void setChartUuid(Chart chart, String uuid)
    {
        componentsByChart.get(chart).meta().put("uuid", uuid);
    }

    private void addSections(Component parent, List<Section> sections)
    {
        for (Section section : sections) {
            switch (section) {
                case Row(List<Chart> rowCharts) -> {
                    Component row = addComponent(parent, "ROW", Map.of("background", "BACKGROUND_TRANSPARENT"));
                    rowCharts.forEach(chart -> addChart(row, chart, GRID_COLUMN_COUNT / rowCharts.size()));
                }
                case Tabs(List<Tab> tabs) -> {
                    Component container = addComponent(parent, "TABS", Map.of());
                    tabs.forEach(tab -> addTab(container, tab));
                }
            }
        }
    }

    // The id of a main tab is its title, which makes a readable link such as #TAB-By-week
    private void addTab(Component container, Tab tab)
    {
        boolean isMainTab = container.parents().getLast().equals(GRID_ID);
        String id = "TAB-" + (isMainTab ? tab.title().replace(' ', '-') : components.size());
        addSections(addComponent(container, id, "TAB", Map.of("text", tab.title())), tab.sections());
    }

    private void addChart(Component row, Chart chart, int width)
    {
        Map<String, Object> metadata = new HashMap<>(Map.of(
                "chartId", componentsByChart.size() + 1,
                "sliceName", chart.title(),
                "width", width,
                "height", chart.height()));
        componentsByChart.put(chart, addComponent(row, "CHART", metadata));
    }

    private Component addComponent(Component parent, String type, Map<String, Object> metadata)
    {
        return addComponent(parent, type + "-" + components.size(), type, metadata);
    }

    private Component addComponent(Component parent, String id, String type, Map<String, Object> metadata)
    {
        List<String> ancestorIds = new ArrayList<>(parent.parents());
        ancestorIds.add(parent.id());
        Component component = new Component(id, type, ancestorIds, new ArrayList<>(), metadata);
        parent.children().add(id);
        components.put(id, component);
        return component;
    }
}
