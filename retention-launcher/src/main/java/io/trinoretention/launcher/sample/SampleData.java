package io.trinoretention.launcher.sample;

import io.trinoretention.launcher.SqlClient;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/**
 * A year of a synthetic app: {@code hive.app.events}, its subscriptions, their declarations, and the source tables and views of both shipped sets.
 */
public final class SampleData
{
    public static final List<String> VIEW_SETS = List.of("warehouse", "firebase");

    private static final EventGenerator GENERATOR = new EventGenerator(new EventGenerator.Distribution(40_000, 600_000, 366, 0.15, 0, 0.25, 1));
    private static final List<String> COUNTRIES = List.of("United States", "India", "Brazil", "Germany", "Japan");
    private static final List<String> ZONES = List.of("America/New_York", "Asia/Kolkata", "America/Sao_Paulo", "Europe/Berlin", "Asia/Tokyo");
    private static final List<Double> CUMULATIVE_COUNTRY_SHARES = List.of(0.36, 0.58, 0.75, 0.89, Double.MAX_VALUE);
    private static final List<String> ACTIONS = List.of("browse", "browse", "browse", "browse", "search", "search", "share", "purchase");
    private static final List<String> BROWSE_ACTIONS = List.of(
            "browse", "browse", "browse", "view_item", "view_item", "view_item", "add_to_cart", "open_notification", "comment", "rate", "edit_profile");
    private static final int ACCOUNT_COUNT = 12_000;
    private static final List<Long> PRICES_IN_CENTS = List.of(499L, 499L, 999L, 999L, 1999L, 4999L);
    private static final double REFUND_SHARE = 0.05;

    private static final EventTable EVENTS = new EventTable(
            "app",
            "events",
            GENERATOR,
            List.of(
                    EventColumn.ofVarchar("user_id", (user, _) -> GENERATOR.getUuid(user).toString()),
                    EventColumn.ofTimestamp("event_time"),
                    EventColumn.ofVarchar("event_name", SampleData::getEventName),
                    EventColumn.ofVarchar("country", (user, _) -> COUNTRIES.get(getCountryIndex(user))),
                    EventColumn.ofVarchar("time_zone", (user, _) -> ZONES.get(getCountryIndex(user))),
                    EventColumn.ofVarchar("platform", (user, _) -> GENERATOR.hashToFraction(user, -5) < 0.6 ? "android" : "ios"),
                    EventColumn.ofDecimal("amount", SampleData::getAmountInCents),
                    EventColumn.ofVarchar("account_id", (user, _) -> "account-" + (int) (GENERATOR.hashToFraction(user, -6) * ACCOUNT_COUNT))),
            EventTable.Order.TIME);

    private SampleData() {}

    public static void writeFiles(Path dataDirectory)
            throws IOException
    {
        EVENTS.writeFilesIfAbsent(dataDirectory);
    }

    public static void registerEvents(SqlClient client)
            throws SQLException
    {
        EVENTS.register(client);
        client.executeScript("docker/demo/declare.sql");
    }

    public static void createSubscriptions(SqlClient client)
            throws SQLException
    {
        client.executeScript("docker/demo/subscriptions.sql");
    }

    public static void installViews(SqlClient client)
            throws SQLException
    {
        client.executeScript("docker/demo/sources.sql");
        for (String viewSet : VIEW_SETS) {
            client.executeScript("views/%s/views.sql".formatted(viewSet));
        }
    }

    private static int getCountryIndex(int user)
    {
        // loyalty correlates with the country, so that the segments have different rates
        double position = GENERATOR.hashToFraction(user, -4) + 0.05 * (GENERATOR.getLoyalty(user) - 0.5);
        return (int) CUMULATIVE_COUNTRY_SHARES.stream().filter(share -> share <= position).count();
    }

    private static long getAmountInCents(int user, long epochSecond)
    {
        long price = PRICES_IN_CENTS.get((int) (GENERATOR.hashToFraction(user, -epochSecond) * PRICES_IN_CENTS.size()));
        return switch (getEventName(user, epochSecond)) {
            case "purchase" -> price;
            case "refund" -> -price;
            default -> 0;
        };
    }

    private static String getEventName(int user, long epochSecond)
    {
        long ageInDays = epochSecond / 86_400 - EventGenerator.FIRST_DAY.toEpochDay() - GENERATOR.getArrivalDay(user);
        boolean isArrivalDay = ageInDays == 0;
        int actionIndex = (int) (GENERATOR.hashToFraction(user, epochSecond) * ACTIONS.size());
        if (actionIndex == ACTIONS.size() - 1) {
            return !isArrivalDay && GENERATOR.hashToFraction(user, epochSecond * 2) < REFUND_SHARE ? "refund" : "purchase";
        }
        String action = isArrivalDay ? "sign_up" : ACTIONS.get(actionIndex);
        if (!action.equals("browse")) {
            return action;
        }
        // only invite depends on loyalty, so it is the one name that predicts more than activity as such does
        double inviteProbability = ageInDays < 7 && GENERATOR.getLoyalty(user) > 0.65 ? 0.9 : 0.02;
        if (GENERATOR.hashToFraction(user, epochSecond * 3) < inviteProbability) {
            return "invite";
        }
        return BROWSE_ACTIONS.get((int) (GENERATOR.hashToFraction(user, epochSecond * 5) * BROWSE_ACTIONS.size()));
    }
}
