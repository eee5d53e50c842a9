package io.trinoretention.core.store.refresh;

import com.carrotsearch.hppc.LongHashSet;
import io.trinoretention.core.format.EventColumns;
import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.format.EventField;
import io.trinoretention.core.scan.EventRoles;
import io.trinoretention.core.store.event.EventNameDictionary;
import io.trinoretention.core.store.event.EventSummary;
import io.trinoretention.core.store.event.EventSummary.NameStatistics;

import java.util.stream.IntStream;

import static io.trinoretention.core.RetentionException.invalidDeclaration;
import static java.util.Objects.requireNonNull;

/**
 * Applies the declaration's event names to the entries of one shard: it derives their roles, and counts each name.
 */
final class NamedEntryProcessor
{
    private static final int ROLE_FLAGS = EventEntry.START | EventEntry.RETURN;

    private static final class NameState
    {
        private final int roleFlags;
        private long eventCount;
        private long userCount;
        private int previousUser = -1;
        private int firstDay = Integer.MAX_VALUE;
        private int lastDay = Integer.MIN_VALUE;
        private boolean isLive;

        NameState(int roleFlags)
        {
            this.roleFlags = roleFlags;
        }

        void addEntry(int user, int day, int rowCount)
        {
            eventCount += rowCount;
            // 1 for another user, without a branch
            userCount += Integer.signum(user ^ previousUser) & 1;
            previousUser = user;
            firstDay = Math.min(firstDay, day);
            lastDay = Math.max(lastDay, day);
        }
    }

    private final RefreshSettings settings;
    private final boolean derivesRoles;
    private final EventNameDictionary names;
    private final LongHashSet archivedPartitions = new LongHashSet();
    // By index in names
    private final NameState[] states;

    NamedEntryProcessor(RefreshSettings settings, EventNameDictionary names, ShardPlan plan)
    {
        this.settings = requireNonNull(settings, "settings is null");
        this.derivesRoles = !settings.hasFlagColumns();
        this.names = requireNonNull(names, "names is null");
        plan.archivedPartitions().forEach(archivedPartitions::add);
        this.states = IntStream.rangeClosed(0, names.size()).mapToObj(this::createState).toArray(NameState[]::new);
    }

    /**
     * Counts the sorted entries, and replaces their roles unless those come from flag columns or from before names were declared.
     */
    void processEntries(EventColumns entries)
    {
        int[] users = entries.getColumn(EventField.USER);
        int[] rowNames = entries.getColumn(EventField.NAME);
        int[] days = entries.getColumn(EventField.DAY);
        int[] partitionTags = entries.getColumn(EventField.PARTITION_TAG);
        int[] flags = entries.getColumn(EventField.FLAGS);
        int[] rowCounts = entries.getColumn(EventField.ROW_COUNT);
        for (int row = 0; row < entries.size(); row++) {
            if ((flags[row] & EventEntry.NAMED) == 0) {
                checkRolesAreKept(flags[row]);
                continue;
            }
            NameState state = states[rowNames[row]];
            if (derivesRoles) {
                flags[row] = (flags[row] & ~ROLE_FLAGS) | state.roleFlags;
            }
            state.addEntry(users[row], days[row], rowCounts[row]);
            if (!state.isLive) {
                state.isLive = !archivedPartitions.contains(EventEntry.toPartitionId(days[row], partitionTags[row]));
            }
        }
    }

    void addStatisticsTo(EventSummary summary)
    {
        for (int name = 0; name < states.length; name++) {
            NameState state = states[name];
            names.getName(name)
                    .filter(eventName -> state.userCount > 0)
                    .filter(eventName -> !eventName.equals(EventRoles.ANY_EVENT))
                    .map(eventName -> new NameStatistics(eventName, state.eventCount, state.userCount, state.firstDay, state.lastDay, state.isLive))
                    .ifPresent(summary::add);
        }
    }

    private NameState createState(int name)
    {
        String eventName = names.getName(name).orElse(EventRoles.ANY_EVENT);
        EventRoles roles = settings.eventRoles();
        return new NameState((roles.isStart(eventName) ? EventEntry.START : 0) | (roles.isReturn(eventName) ? EventEntry.RETURN : 0));
    }

    // Without roles, the activity rows have one value for both starts and returns
    private void checkRolesAreKept(int flags)
    {
        if (!settings.hasRoles() && Integer.bitCount(flags & ROLE_FLAGS) == 1) {
            throw invalidDeclaration("The store has archived history without event names, in which starts and returns are different events. " +
                    "Nothing was changed. Declare start_events and return_events, for which ARRAY['(any)'] means every event");
        }
    }
}
