package io.trinoretention.core.store.event;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.trinoretention.core.RetentionException.limitExceeded;
import static io.trinoretention.core.SqlText.formatNumber;
import static io.trinoretention.core.SqlText.quoteValue;

/**
 * Assigns dense indexes to event names.
 */
public final class EventNameDictionary
{
    public static final int NULL_NAME = 0;
    /**
     * The most names in the live partitions of a source, and in the rows that one refresh reads.
     */
    public static final int MAX_NAMES = 1000;

    private static final int ENTRY_OVERHEAD_BYTES = 100;

    private final Map<String, Integer> indexes = new HashMap<>();
    private final List<String> names = new ArrayList<>();
    private final int maxNames;
    private long retainedBytes;

    public EventNameDictionary(int maxNames)
    {
        this.maxNames = maxNames;
    }

    public static void checkNameCount(long liveNameCount)
    {
        if (liveNameCount > MAX_NAMES) {
            throw limitExceeded("event_name has more than %s different values. Group rare names in a view, and declare that as the source"
                    .formatted(formatNumber(MAX_NAMES)));
        }
    }

    public int getOrAddName(String name)
    {
        Integer index = indexes.get(name);
        if (index != null) {
            return index;
        }
        if (names.size() == maxNames) {
            throw limitExceeded("event_name has more than %s different values, such as %s. Group rare names in a view, and declare that as the source"
                    .formatted(formatNumber(maxNames), quoteValue(name)));
        }
        names.add(name);
        indexes.put(name, names.size());
        retainedBytes += ENTRY_OVERHEAD_BYTES + 2L * name.length();
        return names.size();
    }

    public Optional<String> getName(int index)
    {
        return index == NULL_NAME ? Optional.empty() : Optional.of(names.get(index - 1));
    }

    /**
     * Returns the number of names, which is also the last index.
     */
    public int size()
    {
        return names.size();
    }

    public long getRetainedSizeInBytes()
    {
        return retainedBytes;
    }
}
