package io.trinoretention.core.store.event;

import com.carrotsearch.hppc.IntArrayList;
import com.google.common.collect.Lists;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.collection.Runs;
import io.trinoretention.core.format.EventColumns;
import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.format.EventField;
import io.trinoretention.core.format.EventListReader;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;

import static io.trinoretention.core.RetentionException.limitExceeded;
import static io.trinoretention.core.SqlText.formatNumber;
import static io.trinoretention.core.format.EventField.DAY;
import static io.trinoretention.core.format.EventField.FLAGS;
import static io.trinoretention.core.format.EventField.NAME;
import static io.trinoretention.core.format.EventField.PARTITION_TAG;
import static io.trinoretention.core.format.EventField.ROW_COUNT;
import static io.trinoretention.core.format.EventField.SECOND_OF_DAY;
import static io.trinoretention.core.format.EventField.SEGMENT;
import static io.trinoretention.core.format.EventField.USER;

/**
 * Holds entries that are added in any order, and then sorts them by user and merges equal ones.
 */
public final class EventTable
{
    private static final List<EventField> KEY_FIELDS = List.of(USER, SEGMENT, NAME, DAY, PARTITION_TAG, FLAGS);
    private static final int MAX_ROWS = 100_000_000;

    private final UserDictionary users = new UserDictionary();
    private final EventColumns entries;
    private final MutableDecimal128 amount = new MutableDecimal128();
    private final MutableDecimal128 sum = new MutableDecimal128();

    public EventTable(long expectedRowCount)
    {
        entries = new EventColumns((int) Math.min(expectedRowCount, MAX_ROWS));
    }

    public UserDictionary getUsers()
    {
        return users;
    }

    /**
     * Returns the rows, whose field {@code USER} is an index in {@link #getUsers}.
     */
    public EventColumns getEntries()
    {
        return entries;
    }

    public void addEntry(int user, int segment, int name, EventEntry entry)
    {
        checkRowCount(1);
        int row = entries.addRows(1);
        entries.getColumn(USER)[row] = user;
        entries.getColumn(SEGMENT)[row] = segment;
        entries.getColumn(NAME)[row] = name;
        entries.getColumn(DAY)[row] = entry.getDay();
        entries.getColumn(PARTITION_TAG)[row] = entry.getPartitionTag();
        entries.getColumn(FLAGS)[row] = entry.getFlags();
        entries.getColumn(SECOND_OF_DAY)[row] = entry.getSecondOfDay();
        entries.getColumn(ROW_COUNT)[row] = entry.getRowCount();
        entries.setAmount(row, entry.getAmount());
    }

    /**
     * Adds the entries of a list, and returns their first row. The caller must translate their users, which are indexes in the list's chunk.
     */
    public int addList(EventListReader list, int segment, int name)
    {
        checkRowCount(list.getEntryCount());
        int firstRow = list.appendTo(entries, EnumSet.allOf(EventField.class));
        list.readAmounts(entries, firstRow);
        Arrays.fill(entries.getColumn(SEGMENT), firstRow, entries.size(), segment);
        Arrays.fill(entries.getColumn(NAME), firstRow, entries.size(), name);
        return firstRow;
    }

    /**
     * Sets {@code entry} to that of a row.
     */
    public void readEntry(int row, EventEntry entry)
    {
        int day = entries.getColumn(DAY)[row];
        int partitionId = EventEntry.toPartitionId(day, entries.getColumn(PARTITION_TAG)[row]);
        entry.set(day, entries.getColumn(SECOND_OF_DAY)[row], partitionId, entries.getColumn(FLAGS)[row], entries.getColumn(ROW_COUNT)[row]);
        entries.readAmount(row, entry.getAmount());
    }

    /**
     * Sorts the rows by the user's key, the segment, the name and the day, and merges equal entries.
     */
    public void sort()
    {
        int[] usersByKey = users.sortByKey();
        int[] userRanks = new int[usersByKey.length];
        for (int rank = 0; rank < usersByKey.length; rank++) {
            userRanks[usersByKey[rank]] = rank;
        }
        translateUsers(userRanks);
        entries.sort(KEY_FIELDS);
        mergeEqualRows();
        translateUsers(usersByKey);
    }

    public long getRetainedSizeInBytes()
    {
        return entries.getRetainedSizeInBytes() + users.getRetainedSizeInBytes();
    }

    private void checkRowCount(int addedRowCount)
    {
        if (addedRowCount > MAX_ROWS - entries.size()) {
            throw limitExceeded("One shard has more than %s entries. Declare the source with more shards".formatted(formatNumber(MAX_ROWS)));
        }
    }

    private void translateUsers(int[] newIndexes)
    {
        int[] rowUsers = entries.getColumn(USER);
        for (int row = 0; row < entries.size(); row++) {
            rowUsers[row] = newIndexes[rowUsers[row]];
        }
    }

    // Each row is merged into the next, so the last row of a run has its totals
    private void mergeEqualRows()
    {
        int[] runEnds = Runs.findEnds(Lists.transform(KEY_FIELDS, entries::getColumn), 0, entries.size());
        if (runEnds.length == entries.size()) {
            return;
        }
        IntArrayList keptRows = new IntArrayList(runEnds.length);
        int row = 0;
        for (int runEnd : runEnds) {
            for (; row < runEnd - 1; row++) {
                if (!mergeIntoNextRow(row)) {
                    keptRows.add(row);
                }
            }
            keptRows.add(row++);
        }
        entries.selectRows(0, keptRows.buffer, keptRows.size());
    }

    // Returns false if the sum of the row counts does not fit one entry
    private boolean mergeIntoNextRow(int row)
    {
        int[] rowCounts = entries.getColumn(ROW_COUNT);
        if (rowCounts[row] > Integer.MAX_VALUE - rowCounts[row + 1]) {
            return false;
        }
        rowCounts[row + 1] += rowCounts[row];
        int[] seconds = entries.getColumn(SECOND_OF_DAY);
        seconds[row + 1] = Math.min(seconds[row + 1], seconds[row]);
        if (entries.hasAmounts()) {
            entries.readAmount(row, amount);
            entries.readAmount(row + 1, sum);
            sum.add(amount);
            entries.setAmount(row + 1, sum);
        }
        return true;
    }
}
