package io.trinoretention.core.format;

import com.carrotsearch.hppc.IntStack;
import io.trinoretention.core.collection.TournamentTree;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

import static java.util.Comparator.comparing;

/**
 * A k-way merge of values by user key. Each step yields one user, with a cursor for each value that contains that user.
 */
public final class UserMerger
{
    private static final Comparator<UserCursor> BY_NEXT_HIGH = comparing(UserCursor::peekKeyHigh, Long::compareUnsigned);

    // A cursor is in the tree only from its first key to its last, so cursors of different shards are never compared
    private final UserCursor[] pendingCursors;
    private int activatedCount;
    private long nextPendingKeyHigh;
    // True if the only active cursor has advanced without an update of the tree
    private boolean isTreeStale;

    private UserCursor[] slots = new UserCursor[1];
    private final IntStack freeSlots = IntStack.from(0);
    private TournamentTree nextKeys = new TournamentTree(1);

    // The current user's cursors
    private final UserCursor[] matches;
    private int matchCount;

    public UserMerger(List<UserSetValue> values)
    {
        pendingCursors = new UserCursor[values.size()];
        for (int i = 0; i < pendingCursors.length; i++) {
            UserSetValue value = values.get(i);
            values.get(0).getType().idKind().checkEquals(value.getType().idKind());
            pendingCursors[i] = new UserCursor(value.getBytes(), value.getType(), i);
        }
        Arrays.sort(pendingCursors, BY_NEXT_HIGH);
        matches = new UserCursor[pendingCursors.length];
    }

    public boolean next()
    {
        // the key ranges of shards are disjoint, so usually one cursor is active and the tree can be bypassed
        if (slots.length == 1 &&
                slots[0] != null &&
                slots[0].hasNext() &&
                (activatedCount == pendingCursors.length || Long.compareUnsigned(slots[0].peekKeyHigh(), nextPendingKeyHigh) < 0)) {
            slots[0].next();
            isTreeStale = true;
            return true;
        }
        return nextFromTree();
    }

    private boolean nextFromTree()
    {
        if (isTreeStale) {
            offerNextKey(0);
            isTreeStale = false;
        }
        while (activatedCount < pendingCursors.length &&
                (nextKeys.isEmpty() || Long.compareUnsigned(pendingCursors[activatedCount].peekKeyHigh(), nextKeys.getMinHigh()) <= 0)) {
            activateCursor(pendingCursors[activatedCount++]);
        }
        nextPendingKeyHigh = activatedCount < pendingCursors.length ? pendingCursors[activatedCount].peekKeyHigh() : 0;
        matchCount = 0;
        if (nextKeys.isEmpty()) {
            return false;
        }

        long high = nextKeys.getMinHigh();
        long low = nextKeys.getMinLow();
        do {
            int slot = nextKeys.getMinSlot();
            matches[matchCount++] = slots[slot];
            slots[slot].next();
            offerNextKey(slot);
        }
        while (nextKeys.getMinHigh() == high && !nextKeys.isEmpty() && nextKeys.getMinLow() == low);
        return true;
    }

    public int getCursorCount()
    {
        return matchCount;
    }

    public UserCursor getCursor(int index)
    {
        return matches[index];
    }

    private void activateCursor(UserCursor cursor)
    {
        if (freeSlots.isEmpty()) {
            growSlots();
        }
        int slot = freeSlots.pop();
        slots[slot] = cursor;
        offerNextKey(slot);
    }

    private void growSlots()
    {
        int oldSlotCount = slots.length;
        slots = Arrays.copyOf(slots, 2 * oldSlotCount);
        nextKeys = new TournamentTree(slots.length);
        for (int slot = 0; slot < oldSlotCount; slot++) {
            offerNextKey(slot);
            freeSlots.push(oldSlotCount + slot);
        }
    }

    private void offerNextKey(int slot)
    {
        UserCursor cursor = slots[slot];
        if (cursor.hasNext()) {
            nextKeys.setKey(slot, cursor.peekKeyHigh(), cursor.peekKeyLow());
        }
        else {
            nextKeys.clearKey(slot);
            freeSlots.push(slot);
        }
    }
}
