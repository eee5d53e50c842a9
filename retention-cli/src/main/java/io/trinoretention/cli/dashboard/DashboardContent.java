package io.trinoretention.cli.dashboard;

import com.google.common.collect.Lists;
import io.trinoretention.cli.dashboard.Section.Row;
import io.trinoretention.cli.dashboard.Section.Tab;
import io.trinoretention.cli.dashboard.Section.Tabs;

import java.util.ArrayList;
import java.util.List;

/**
 * Decides which tabs and charts a source gets.
 */
final class DashboardContent
{
    private static final int CHARTS_PER_ROW = 2;

    private final SourceProfile source;
    private final DatasetFactory datasets;

    DashboardContent(SourceProfile source)
    {
        this.source = source;
        this.datasets = new DatasetFactory(source);
    }

    List<Section> createSections()
    {
        return List.of(new Row(HealthTable.create(source)), new Tabs(source.isSubscription() ? createSubscriptionTabs() : createEventTabs()));
    }

    List<Section> createExploreSections()
    {
        Tabs periods = new Tabs(createExploreTab(Period.DAY), createExploreTab(Period.WEEK), createExploreTab(Period.MONTH));
        return List.of(periods, new Row(PredictorTable.create(source)));
    }

    private Tab createExploreTab(Period period)
    {
        CohortCharts pairs = new CohortCharts(source, datasets.createEventPairs(period), period, "Start-to-return retention");
        CohortCharts features = new CohortCharts(source, datasets.createFeatures(period), period, "Repeated use");
        List<Tab> curves = new ArrayList<>(List.of(new Tab("All users", pairs.createOverallCurve())));
        source.segments().keySet().forEach(segment -> curves.add(new Tab("By " + segment, pairs.createCurvesBy(segment))));
        return new Tab(period.label + "s", List.of(
                new Row(pairs.createSummary()),
                pairs.createHeatMaps(),
                new Tabs(curves),
                new Tabs(new Tab("Features", features.createFeatureGrid()), new Tab("Feature curves", features.createCurvesBy(DatasetFactory.FEATURE)))));
    }

    private List<Tab> createEventTabs()
    {
        List<Tab> tabs = new ArrayList<>();
        for (Period period : Period.values()) {
            tabs.add(new Tab("By " + period.getUnit(), createRetentionSections(period)));
        }
        if (source.hasAmounts()) {
            tabs.add(new Tab("Revenue", createRevenueSections()));
        }
        if (source.hasNamedEvents()) {
            tabs.add(new Tab("Explore", createExploreSections()));
        }
        return tabs;
    }

    private List<Tab> createSubscriptionTabs()
    {
        List<Tab> tabs = new ArrayList<>();
        if (source.hasAmounts()) {
            tabs.add(new Tab("Revenue", createRevenueSections()));
        }
        tabs.add(new Tab("Customers", createRetentionSections(Period.MONTH)));
        tabs.add(new Tab("Forecast", ForecastCharts.createSections(source)));
        return tabs;
    }

    private List<Section> createRetentionSections(Period period)
    {
        CohortCharts cohorts = createCohortCharts(period);
        GrowthCharts growth = new GrowthCharts(source, datasets.createGrowth(period), period);
        List<Chart> charts = new ArrayList<>(List.of(cohorts.createOverallCurve()));
        source.segments().keySet().forEach(segment -> charts.add(cohorts.createCurvesBy(segment)));
        charts.add(growth.createGrowthChart());
        charts.addAll(growth.createActivityCharts());

        List<Section> sections = new ArrayList<>(List.of(new Row(cohorts.createSummary()), cohorts.createHeatMaps()));
        Lists.partition(charts, CHARTS_PER_ROW).forEach(rowCharts -> sections.add(new Row(rowCharts)));
        return sections;
    }

    private List<Section> createRevenueSections()
    {
        List<Section> sections = new ArrayList<>(new RevenueCharts(source, datasets.createRevenue()).createSections());
        sections.add(createCohortCharts(Period.MONTH).createRevenueGrids());
        return sections;
    }

    private CohortCharts createCohortCharts(Period period)
    {
        return new CohortCharts(source, datasets.createRetention(period), period, "Retention");
    }
}
