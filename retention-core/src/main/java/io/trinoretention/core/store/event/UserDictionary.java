package io.trinoretention.core.store.event;

import io.trinoretention.core.collection.RadixSorter;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Assigns dense indexes to user keys, and holds each user's raw id where the store keeps ids.
 */
public final class UserDictionary
{
    private static final int ID_OVERHEAD_BYTES = 24;
    // Random, so that no choice of ids can make the probes collide
    private static final long SLOT_MULTIPLIER = new SplittableRandom().nextLong() | 1;

    // Open addressing, at most half full. A slot holds a user index plus 1, or 0.
    private int[] slots = new int[16];
    private long[] keyHighs = new long[8];
    private long[] keyLows = new long[8];
    private byte[][] ids = new byte[8][];
    private long idBytes;
    private int size;

    public int getOrAddUser(long keyHigh, long keyLow)
    {
        int slot = findSlot(keyHigh, keyLow);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        keyHighs[size] = keyHigh;
        keyLows[size] = keyLow;
        slots[slot] = ++size;
        if (size == keyHighs.length) {
            grow();
        }
        return size - 1;
    }

    public boolean contains(long keyHigh, long keyLow)
    {
        return slots[findSlot(keyHigh, keyLow)] != 0;
    }

    public void setId(int user, byte[] id)
    {
        if (ids[user] == null) {
            ids[user] = id;
            idBytes += ID_OVERHEAD_BYTES + id.length;
        }
    }

    public Optional<byte[]> getId(int user)
    {
        return Optional.ofNullable(ids[user]);
    }

    public long getKeyHigh(int user)
    {
        return keyHighs[user];
    }

    public long getKeyLow(int user)
    {
        return keyLows[user];
    }

    public int size()
    {
        return size;
    }

    /**
     * Returns the user indexes in the order of their keys.
     */
    public int[] sortByKey()
    {
        List<int[]> keyColumns = List.of(
                toSortKeys(keyHighs, Integer.SIZE), toSortKeys(keyHighs, 0), toSortKeys(keyLows, Integer.SIZE), toSortKeys(keyLows, 0));
        return RadixSorter.sort(keyColumns, 0, size);
    }

    public long getRetainedSizeInBytes()
    {
        return (long) slots.length * Integer.BYTES + (long) keyHighs.length * (2 * Long.BYTES + Integer.BYTES) + idBytes;
    }

    // Flipping the sign bit turns the unsigned order into the signed one
    private int[] toSortKeys(long[] keyHalves, int shift)
    {
        int[] sortKeys = new int[size];
        for (int user = 0; user < size; user++) {
            sortKeys[user] = (int) (keyHalves[user] >>> shift) ^ Integer.MIN_VALUE;
        }
        return sortKeys;
    }

    private int findSlot(long keyHigh, long keyLow)
    {
        int mask = slots.length - 1;
        int slot = (int) (((keyHigh ^ keyLow) * SLOT_MULTIPLIER) >>> Long.numberOfLeadingZeros(mask));
        while (slots[slot] != 0 && (keyHighs[slots[slot] - 1] != keyHigh || keyLows[slots[slot] - 1] != keyLow)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow()
    {
        keyHighs = Arrays.copyOf(keyHighs, 2 * size);
        keyLows = Arrays.copyOf(keyLows, 2 * size);
        ids = Arrays.copyOf(ids, 2 * size);
        slots = new int[4 * size];
        for (int user = 0; user < size; user++) {
            slots[findSlot(keyHighs[user], keyLows[user])] = user + 1;
        }
    }
}
