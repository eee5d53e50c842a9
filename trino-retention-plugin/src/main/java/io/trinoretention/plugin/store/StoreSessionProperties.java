package io.trinoretention.plugin.store;

import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.session.PropertyMetadata;
import io.trino.spi.type.ArrayType;
import io.trinoretention.core.store.plan.ReloadRange;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoretention.core.RetentionException.invalidArgument;
import static io.trinoretention.core.SqlText.formatNumber;
import static io.trinoretention.core.SqlText.quoteValue;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * The options of a refresh. A confirmation names its schema, so that it cannot apply to another store later in the session.
 */
public final class StoreSessionProperties
{
    static final String RELOAD = "reload";
    static final String ERASE = "erase";

    private static final String ERASE_ENCODED = "erase_encoded";
    private static final String FORCE = "force";
    private static final String ADOPT = "adopt";
    private static final int MAX_ERASED_IDS = 10_000;

    private StoreSessionProperties() {}

    public static List<PropertyMetadata<?>> getProperties()
    {
        return List.of(
                PropertyMetadata.stringProperty(RELOAD, "The partitions that the view reload replaces, such as 2024-03-02,2024-03-05..2024-03-09", null, false),
                createArrayProperty(ERASE, "The ids of the users whom the view erase removes, as text"),
                createArrayProperty(ERASE_ENCODED, "Like erase, but each id is the result of url_encode. Clients send only ASCII in a session property"),
                PropertyMetadata.stringProperty(FORCE, "The schema whose refresh may lose rows or segments", null, false),
                PropertyMetadata.stringProperty(ADOPT, "The schema that takes over its store from another schema or source", null, false));
    }

    static List<ReloadRange> getReloads(ConnectorSession session)
    {
        String ranges = session.getProperty(RELOAD, String.class);
        return ranges == null ? List.of() : ReloadRange.parseList(ranges);
    }

    static List<String> getErasedIds(ConnectorSession session)
    {
        List<String> ids = Stream.concat(streamElements(session, ERASE), streamElements(session, ERASE_ENCODED).map(StoreSessionProperties::decodeId))
                .distinct()
                .toList();
        if (ids.size() > MAX_ERASED_IDS) {
            throw invalidArgument("erase takes at most %s ids at once, but has %s".formatted(formatNumber(MAX_ERASED_IDS), formatNumber(ids.size())));
        }
        return ids;
    }

    static boolean isForced(ConnectorSession session, String schema)
    {
        return isSchemaName(session.getProperty(FORCE, String.class), schema);
    }

    static boolean isAdopted(ConnectorSession session, String schema)
    {
        return isSchemaName(session.getProperty(ADOPT, String.class), schema);
    }

    private static boolean isSchemaName(String value, String schema)
    {
        return schema.equalsIgnoreCase(value) || URLEncoder.encode(schema, UTF_8).equalsIgnoreCase(value);
    }

    private static String decodeId(String encodedId)
    {
        try {
            return URLDecoder.decode(encodedId, UTF_8);
        }
        catch (IllegalArgumentException _) {
            throw invalidArgument("Each id of erase_encoded must be the result of url_encode, but one is " + quoteValue(encodedId));
        }
    }

    private static Stream<String> streamElements(ConnectorSession session, String property)
    {
        List<?> elements = Objects.requireNonNullElse(session.getProperty(property, List.class), List.of());
        return elements.stream().filter(Objects::nonNull).map(String.class::cast);
    }

    private static PropertyMetadata<?> createArrayProperty(String name, String description)
    {
        return new PropertyMetadata<>(name, description, new ArrayType(VARCHAR), List.class, null, false, List.class::cast, value -> value);
    }
}
