package io.trinoretention.plugin;

import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ConnectorViewDefinition;
import io.trinoretention.core.store.StoredViews;
import io.trinoretention.plugin.declaration.SourceDeclaration;
import io.trinoretention.plugin.declaration.SourceProperty;
import io.trinoretention.plugin.store.EraseCheckView;
import io.trinoretention.plugin.store.PendingView;
import io.trinoretention.plugin.store.RefreshViews;
import io.trinoretention.plugin.store.StoreContext;
import io.trinoretention.plugin.view.ActivityView;
import io.trinoretention.plugin.view.AnalysisView;
import io.trinoretention.plugin.view.DataView;
import io.trinoretention.plugin.view.DeclarationView;
import io.trinoretention.plugin.view.EventActivityView;
import io.trinoretention.plugin.view.EventRetentionView;
import io.trinoretention.plugin.view.EventsView;
import io.trinoretention.plugin.view.ForecastView;
import io.trinoretention.plugin.view.GapsView;
import io.trinoretention.plugin.view.HealthView;
import io.trinoretention.plugin.view.MembersView;
import io.trinoretention.plugin.view.MonthlyMembersView;
import io.trinoretention.plugin.view.PredictorsView;
import io.trinoretention.plugin.view.RefreshesView;
import io.trinoretention.plugin.view.ReportView;
import io.trinoretention.plugin.view.RevenueView;
import io.trinoretention.plugin.view.SourceData;
import io.trinoretention.plugin.view.StatusView;
import io.trinoretention.plugin.view.UserIdsView;
import io.trinoretention.plugin.view.ViewQuery;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Lists every view of a declared source. BI tools sample each listed view, so the expensive and the internal ones are unlisted.
 */
final class ViewRegistry
{
    private enum Visibility
    {
        LISTED,
        UNLISTED,
    }

    private record Entry(String name, Visibility visibility, Function<StoreContext, ViewQuery> queryFactory) {}

    private static final List<Entry> ENTRIES = ImmutableList.<Entry>builder()
            .addAll(StoredViews.NAMES.stream()
                    .map(name -> createDataEntry(name, Visibility.LISTED, new AnalysisView(name)))
                    .toList())
            .add(createDataEntry("revenue_monthly", Visibility.LISTED, new RevenueView()))
            .add(createDataEntry("forecast_monthly", Visibility.LISTED, new ForecastView()))
            .add(createDataEntry("members", Visibility.LISTED, new MembersView()))
            .add(createDataEntry("health", Visibility.LISTED, new HealthView()))
            .add(createDataEntry("status", Visibility.LISTED, new StatusView()))
            .add(createDataEntry("refreshes", Visibility.LISTED, new RefreshesView()))
            .add(createDataEntry("gaps", Visibility.LISTED, new GapsView()))
            .add(createDataEntry("events", Visibility.LISTED, new EventsView()))
            .add(createDataEntry("event_retention_daily", Visibility.UNLISTED, new EventRetentionView("retention_daily")))
            .add(createDataEntry("event_retention_weekly", Visibility.UNLISTED, new EventRetentionView("retention_weekly")))
            .add(createDataEntry("event_retention_monthly", Visibility.UNLISTED, new EventRetentionView("retention_monthly")))
            .add(createDataEntry("predictors", Visibility.UNLISTED, new PredictorsView()))
            .add(createDataEntry("event_activity", Visibility.UNLISTED, new EventActivityView()))
            .add(createDataEntry("activity", Visibility.UNLISTED, new ActivityView()))
            .add(createDataEntry("monthly_members", Visibility.UNLISTED, new MonthlyMembersView()))
            .add(createDataEntry("user_ids", Visibility.UNLISTED, new UserIdsView()))
            .add(new Entry("declaration", Visibility.UNLISTED, context -> DeclarationView.createQuery(context.source())))
            .add(new Entry("first_load", Visibility.UNLISTED, RefreshViews::createFirstLoad))
            .add(new Entry("refresh", Visibility.UNLISTED, RefreshViews::createRefresh))
            .add(new Entry("rebuild", Visibility.UNLISTED, RefreshViews::createRebuild))
            .add(new Entry("reload", Visibility.UNLISTED, RefreshViews::createReload))
            .add(new Entry("erase", Visibility.UNLISTED, RefreshViews::createErase))
            .add(new Entry("erase_check", Visibility.UNLISTED, EraseCheckView::createQuery))
            .add(new Entry("pending", Visibility.UNLISTED, PendingView::createQuery))
            .add(createDataEntry("report", Visibility.UNLISTED, new ReportView()))
            .build();

    private static final Set<String> SUBSCRIPTION_VIEW_NAMES = Set.of(
            "retention_monthly", "growth_monthly", "members", "activity", "monthly_members", "declaration");

    private ViewRegistry() {}

    static List<String> getNames(SourceDeclaration declaration)
    {
        return streamEntries(declaration)
                .map(Entry::name)
                .toList();
    }

    static List<String> getListedNames(SourceDeclaration declaration)
    {
        return streamEntries(declaration)
                .filter(entry -> entry.visibility() == Visibility.LISTED)
                .map(Entry::name)
                .toList();
    }

    static Optional<ConnectorViewDefinition> findDefinition(String name, StoreContext context)
    {
        return streamEntries(context.source().getDeclaration())
                .filter(entry -> entry.name().equals(name))
                .findAny()
                .map(entry -> entry.queryFactory().apply(context))
                .map(query -> query.toDefinition(context.source().getSchema()));
    }

    private static Stream<Entry> streamEntries(SourceDeclaration declaration)
    {
        return ENTRIES.stream().filter(entry -> switch (entry.name()) {
            case "revenue_monthly" -> declaration.isSet(SourceProperty.AMOUNT);
            case "events", "predictors", "event_activity" -> declaration.isSet(SourceProperty.EVENT_NAME);
            case "event_retention_daily", "event_retention_weekly", "event_retention_monthly" -> declaration.isSet(SourceProperty.EVENT_NAME);
            case "forecast_monthly" -> declaration.isSubscription();
            default -> !declaration.isSubscription() || SUBSCRIPTION_VIEW_NAMES.contains(entry.name());
        });
    }

    private static Entry createDataEntry(String name, Visibility visibility, DataView view)
    {
        return new Entry(name, visibility, context -> {
            SourceData data = context.getData();
            ViewQuery query = view.createQuery(context.source(), data);
            return data.findMismatchMessage()
                    .map(query::withFailure)
                    .orElse(query);
        });
    }
}
