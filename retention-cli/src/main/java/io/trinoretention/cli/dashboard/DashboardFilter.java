package io.trinoretention.cli.dashboard;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.trinoretention.cli.dashboard.DatasetFactory.ANY_EVENT;
import static io.trinoretention.cli.dashboard.DatasetFactory.FEATURE;
import static io.trinoretention.cli.dashboard.DatasetFactory.RETURN_EVENT;
import static io.trinoretention.cli.dashboard.DatasetFactory.START_EVENT;

/**
 * A control in the filter bar.
 *
 * @param target the column that it filters, or empty for the date filter
 * @param requiredDefault if present, exactly one value must be selected, and this is the initial one
 */
record DashboardFilter(String name, String description, Optional<Target> target, Optional<String> requiredDefault)
{
    /**
     * @param values the dataset that lists the values of {@code column}
     */
    record Target(Dataset values, String column) {}

    static List<DashboardFilter> createFilters(SourceProfile source)
    {
        DatasetFactory datasets = new DatasetFactory(source);
        List<DashboardFilter> filters = new ArrayList<>();
        filters.add(new DashboardFilter(
                "Dates (whole periods only)",
                "Selects the cohorts and periods that lie wholly within the range, whose end is exclusive. Each tab shows their first and last day.",
                Optional.empty(),
                Optional.empty()));
        for (String segment : source.segments().keySet()) {
            filters.add(createSelect(segment, "", datasets.createSegmentValues(), segment, Optional.empty()));
        }
        if (source.hasNamedEvents()) {
            Dataset names = datasets.createEventNames();
            filters.add(createSelect("Start event", "A user's cohort is that of their first such event.", names, START_EVENT, Optional.of(ANY_EVENT)));
            filters.add(createSelect("Return event", "The event that counts as coming back.", names, RETURN_EVENT, Optional.of(ANY_EVENT)));
            filters.add(createSelect("Features", "The events to show side by side.", datasets.createFeatureNames(), FEATURE, Optional.empty()));
        }
        return filters;
    }

    boolean appliesTo(Chart chart)
    {
        // the datasets that no filter applies to have no date columns
        return !chart.dataset().getDateColumns().isEmpty() && target.map(value -> chart.dataset().hasColumn(value.column())).orElse(true);
    }

    Map<String, Object> buildControlValues()
    {
        // the list holds at most 1,000 values, so a search must query the database
        return Map.of(
                "multiSelect", requiredDefault.isEmpty(),
                "enableEmptyFilter", requiredDefault.isPresent(),
                "searchAllOptions", true,
                "sortAscending", true);
    }

    Map<String, Object> buildDefaultDataMask()
    {
        if (requiredDefault.isEmpty()) {
            return Map.of("extraFormData", Map.of(), "filterState", Map.of());
        }
        List<String> values = List.of(requiredDefault.orElseThrow());
        Map<String, Object> condition = Map.of("col", target.orElseThrow().column(), "op", "IN", "val", values);
        return Map.of("extraFormData", Map.of("filters", List.of(condition)), "filterState", Map.of("value", values, "label", values.getFirst()));
    }

    private static DashboardFilter createSelect(String name, String description, Dataset values, String column, Optional<String> requiredDefault)
    {
        return new DashboardFilter(name, description, Optional.of(new Target(values, column)), requiredDefault);
    }
}
