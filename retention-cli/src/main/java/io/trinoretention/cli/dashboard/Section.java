package io.trinoretention.cli.dashboard;

import java.util.List;

/**
 * A horizontal part of a page.
 */
sealed interface Section
{
    /**
     * Charts of equal width, side by side.
     */
    record Row(List<Chart> charts)
            implements Section
    {
        Row(Chart... charts)
        {
            this(List.of(charts));
        }
    }

    /**
     * Superset runs the queries of a tab only when it is opened.
     */
    record Tabs(List<Tab> tabs)
            implements Section
    {
        Tabs(Tab... tabs)
        {
            this(List.of(tabs));
        }
    }

    record Tab(String title, List<Section> sections)
    {
        Tab(String title, Chart chart)
        {
            this(title, List.of(new Row(chart)));
        }
    }
}
