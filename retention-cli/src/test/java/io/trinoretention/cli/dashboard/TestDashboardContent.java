package io.trinoretention.cli.dashboard;

import io.trinoretention.cli.dashboard.Section.Tab;
import io.trinoretention.cli.dashboard.Section.Tabs;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestDashboardContent
{
    private static final Map<Period, Integer> MAX_OFFSETS = Map.of(Period.DAY, 7, Period.WEEK, 26, Period.MONTH, 10_000);

    @Test
    void testTabsFollowViews()
    {
        assertThat(listTabs()).containsExactly("By day", "By week", "By month");
        assertThat(listTabs("events")).containsExactly("By day", "By week", "By month", "Explore");
        assertThat(listTabs("forecast_monthly")).containsExactly("Customers", "Forecast");
        assertThat(listTabs("forecast_monthly", "revenue_monthly")).containsExactly("Revenue", "Customers", "Forecast");
    }

    @Test
    void testTitlesNameTheUnfilteredCharts()
    {
        for (SourceProfile source : List.of(createSource("plan", "events", "revenue_monthly"), createSource("plan", "forecast_monthly", "revenue_monthly"))) {
            List<DashboardFilter> filters = DashboardFilter.createFilters(source).subList(0, 2);
            List<Chart> charts = listCharts(source);
            assertThat(charts).extracting(Chart::title).doesNotHaveDuplicates();
            for (Chart chart : charts) {
                assertThat(filters).as(chart.title()).allMatch(filter -> filter.appliesTo(chart) != chart.title().contains("(no filter applies)"));
            }
        }
    }

    @Test
    void testSegmentWithTheNameOfADashboardColumn()
    {
        assertThatThrownBy(() -> listCharts(createSource("has_data")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("The dashboard has its own column has_data, so a segment cannot have that name");
    }

    private static List<String> listTabs(String... views)
    {
        Tabs tabs = (Tabs) new DashboardContent(createSource("plan", views)).createSections().getLast();
        return tabs.tabs().stream().map(Tab::title).toList();
    }

    private static List<Chart> listCharts(SourceProfile source)
    {
        return new DashboardLayout(new DashboardContent(source).createSections()).getCharts();
    }

    private static SourceProfile createSource(String segment, String... views)
    {
        return new SourceProfile("retention", "shop", Set.of(views), new TreeMap<>(Map.of(segment, "varchar")), MAX_OFFSETS, false);
    }
}
