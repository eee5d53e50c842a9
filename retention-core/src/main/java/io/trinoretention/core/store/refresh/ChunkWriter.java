package io.trinoretention.core.store.refresh;

import com.carrotsearch.hppc.IntObjectHashMap;
import io.trinoretention.core.collection.RadixSorter;
import io.trinoretention.core.collection.Runs;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.format.EventColumns;
import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.format.EventListWriter;
import io.trinoretention.core.format.UserIdList;
import io.trinoretention.core.store.event.EventNameDictionary;
import io.trinoretention.core.store.event.EventTable;
import io.trinoretention.core.store.event.UserDictionary;
import io.trinoretention.core.store.event.UserValueEncoder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static io.trinoretention.core.format.EventField.FLAGS;
import static io.trinoretention.core.format.EventField.NAME;
import static io.trinoretention.core.format.EventField.SEGMENT;
import static io.trinoretention.core.format.EventField.USER;
import static java.util.Objects.requireNonNull;

/**
 * Cuts the sorted entries of a shard into chunks of users, and encodes the rows of each. It overwrites the entries as it goes.
 */
final class ChunkWriter
{
    // These keep every row far below the 16 MB that a fault-tolerant exchange carries
    private static final int MAX_USERS = 50_000;
    private static final int MAX_ENTRIES = 200_000;
    private static final int MAX_ID_BYTES = 2 << 20;
    private static final int WORK_UNITS_PER_ENTRY = 6;

    private final RefreshSettings settings;
    private final EventNameDictionary names;
    private final UserDictionary users;
    private final EventColumns entries;
    private final UserValueEncoder encoder;
    // Where the entries of each user and segment end
    private final int[] runEnds;

    private int nextRun;
    private int nextRow;
    private long nextChunk;

    ChunkWriter(EventTable table, RefreshSettings settings, EventNameDictionary names)
    {
        this.settings = requireNonNull(settings, "settings is null");
        this.names = requireNonNull(names, "names is null");
        this.users = table.getUsers();
        this.entries = table.getEntries();
        this.encoder = new UserValueEncoder(entries);
        this.runEnds = Runs.findEnds(List.of(entries.getColumn(USER), entries.getColumn(SEGMENT)), 0, entries.size());
    }

    boolean hasNextChunk()
    {
        return nextRow < entries.size();
    }

    List<ChunkRow> writeNextChunk(WorkBudget budget)
    {
        IntObjectHashMap<ActivityWriter> activityBySegment = new IntObjectHashMap<>();
        List<byte[]> ids = new ArrayList<>();
        int firstRow = nextRow;
        int userCount = 0;
        long idBytes = 0;
        while (hasNextChunk() && userCount < MAX_USERS && nextRow - firstRow < MAX_ENTRIES && idBytes < MAX_ID_BYTES) {
            Optional<byte[]> id = users.getId(entries.getColumn(USER)[nextRow]);
            if (id.isPresent()) {
                ids.add(id.orElseThrow());
                idBytes += id.orElseThrow().length;
            }
            writeUserActivity(activityBySegment);
            userCount++;
        }
        budget.consume((long) WORK_UNITS_PER_ENTRY * (nextRow - firstRow));

        List<ChunkRow> rows = new ArrayList<>();
        for (int segment : activityBySegment.keys().toArray()) {
            rows.add(activityBySegment.get(segment).finish(nextChunk, segment));
        }
        rows.addAll(writeEventLists(firstRow, userCount));
        if (!ids.isEmpty()) {
            rows.add(new ChunkRow.Ids(nextChunk, UserIdList.serialize(ids)));
        }
        nextChunk++;
        return rows;
    }

    long getRetainedSizeInBytes()
    {
        return (long) runEnds.length * Integer.BYTES;
    }

    private void writeUserActivity(IntObjectHashMap<ActivityWriter> activityBySegment)
    {
        int[] rowUsers = entries.getColumn(USER);
        int user = rowUsers[nextRow];
        do {
            int segment = entries.getColumn(SEGMENT)[nextRow];
            ActivityWriter writer = activityBySegment.get(segment);
            if (writer == null) {
                writer = new ActivityWriter(encoder, settings, entries.hasAmounts());
                activityBySegment.put(segment, writer);
            }
            writer.writeUser(users.getKeyHigh(user), users.getKeyLow(user), nextRow, runEnds[nextRun]);
            nextRow = runEnds[nextRun++];
        }
        while (hasNextChunk() && rowUsers[nextRow] == user);
    }

    private List<ChunkRow> writeEventLists(int firstRow, int userCount)
    {
        numberUsers(firstRow);
        appendHasNamesBit(firstRow, userCount);
        int[] rows = RadixSorter.sort(List.of(entries.getColumn(SEGMENT), entries.getColumn(NAME)), firstRow, nextRow);
        int[] segments = new int[rows.length];
        int[] nameKeys = new int[rows.length];
        entries.copyValues(SEGMENT, rows, 0, rows.length, segments);
        entries.copyValues(NAME, rows, 0, rows.length, nameKeys);

        EventListWriter writer = new EventListWriter(entries, userCount);
        List<ChunkRow> lists = new ArrayList<>();
        int from = 0;
        for (int to : Runs.findEnds(List.of(segments, nameKeys), 0, rows.length)) {
            boolean hasNames = (nameKeys[from] & 1) != 0;
            lists.add(new ChunkRow.Events(nextChunk, segments[from], names.getName(nameKeys[from] >>> 1), hasNames, writer.write(rows, from, to)));
            from = to;
        }
        return lists;
    }

    // Replaces each user by their index in the chunk
    private void numberUsers(int firstRow)
    {
        int[] rowUsers = entries.getColumn(USER);
        int previousUser = rowUsers[firstRow];
        int userIndex = 0;
        for (int row = firstRow; row < nextRow; row++) {
            userIndex += Math.min(rowUsers[row] ^ previousUser, 1);
            previousUser = rowUsers[row];
            rowUsers[row] = userIndex;
        }
    }

    // Users with any entry that was read without names are in lists of their own
    private void appendHasNamesBit(int firstRow, int userCount)
    {
        int[] rowUsers = entries.getColumn(USER);
        int[] flags = entries.getColumn(FLAGS);
        int[] hasNamesBits = new int[userCount];
        if (settings.hasEventNames()) {
            Arrays.fill(hasNamesBits, 1);
            for (int row = firstRow; row < nextRow; row++) {
                if ((flags[row] & EventEntry.NAMED) == 0) {
                    hasNamesBits[rowUsers[row]] = 0;
                }
            }
        }
        int[] rowNames = entries.getColumn(NAME);
        for (int row = firstRow; row < nextRow; row++) {
            rowNames[row] = rowNames[row] << 1 | hasNamesBits[rowUsers[row]];
        }
    }
}
