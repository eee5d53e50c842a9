package io.trinoretention.core.collection;

import java.util.Arrays;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * Finds the minimum of 128-bit unsigned keys, each in a numbered slot. Unlike in a heap, the nodes that an update visits
 * do not depend on the keys, so random keys cause few branch mispredictions.
 */
public final class TournamentTree
{
    private static final int NONE = -1;

    // A binary tree rooted at index 1, whose leaves are the slots. Each node holds the slot with the minimum key of its subtree,
    // and that slot's rank: the high half of its key with the sign bit flipped, so that a signed comparison orders ranks.
    private final int[] winners;
    private final long[] ranks;
    private final long[] keyLows;

    public TournamentTree(int slotCount)
    {
        checkArgument(slotCount > 0, "slotCount must be positive, but is %s", slotCount);
        winners = new int[2 * slotCount];
        ranks = new long[2 * slotCount];
        keyLows = new long[slotCount];
        Arrays.fill(winners, NONE);
        Arrays.fill(ranks, Long.MAX_VALUE);
    }

    public boolean isEmpty()
    {
        return getMinSlot() == NONE;
    }

    public int getMinSlot()
    {
        return winners[1];
    }

    public long getMinHigh()
    {
        return ranks[1] ^ Long.MIN_VALUE;
    }

    public long getMinLow()
    {
        return keyLows[getMinSlot()];
    }

    public void setKey(int slot, long high, long low)
    {
        keyLows[slot] = low;
        updatePath(slot, slot, high ^ Long.MIN_VALUE);
    }

    public void clearKey(int slot)
    {
        updatePath(slot, NONE, Long.MAX_VALUE);
    }

    private void updatePath(int slot, int winner, long rank)
    {
        for (int node = keyLows.length + slot; node > 1; node >>= 1) {
            winners[node] = winner;
            ranks[node] = rank;
            int sibling = winners[node ^ 1];
            long siblingRank = ranks[node ^ 1];
            // ties are handled separately, so that the comparison below compiles to a conditional move
            if (siblingRank == rank && isSmallerOnTie(sibling, winner)) {
                winner = sibling;
            }
            winner = siblingRank < rank ? sibling : winner;
            rank = Math.min(rank, siblingRank);
        }
        winners[1] = winner;
        ranks[1] = rank;
    }

    private boolean isSmallerOnTie(int slot, int other)
    {
        return other == NONE || (slot != NONE && Long.compareUnsigned(keyLows[slot], keyLows[other]) < 0);
    }
}
