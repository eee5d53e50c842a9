package io.trinoretention.core.analysis.retention;

/**
 * A bitmap of the cells in which one member returned. The bit after the last cell represents all later returns.
 */
final class ReturnOffsetBitmap
{
    static final int NONE = Integer.MAX_VALUE - 1;

    private final long[] words;
    private int wordCount;

    ReturnOffsetBitmap(int cells)
    {
        words = new long[cells / Long.SIZE + 1];
    }

    void clear()
    {
        wordCount = 0;
    }

    /**
     * Appends the bits of the next 64 cells.
     */
    void addWord(long bits)
    {
        words[wordCount++] = bits;
    }

    void add(int cell)
    {
        while (wordCount <= cell >> 6) {
            addWord(0);
        }
        words[cell >> 6] |= 1L << cell;
    }

    int getWordCount()
    {
        return wordCount;
    }

    void retainEach(RetainedCellConsumer cells)
    {
        cells.retainBits(0, wordCount == 0 ? 0 : words[0]);
        for (int index = 1; index < wordCount; index++) {
            cells.retainBits(index * Long.SIZE, words[index]);
        }
    }

    /**
     * Returns the first cell at or after {@code from} with a return, or {@link #NONE}.
     */
    int findFirstSet(int from)
    {
        return findFirst(from, 0);
    }

    /**
     * Returns the first cell at or after {@code from} without a return.
     */
    int findFirstClear(int from)
    {
        return Math.min(findFirst(from, -1), Math.max(from, wordCount * Long.SIZE));
    }

    /**
     * Returns the last cell with a return, or -1.
     */
    int findLastSet()
    {
        for (int index = wordCount - 1; index >= 0; index--) {
            if (words[index] != 0) {
                return index * Long.SIZE + 63 - Long.numberOfLeadingZeros(words[index]);
            }
        }
        return -1;
    }

    // Each word is XORed with flip: 0 finds the first set bit, and -1 the first clear bit
    private int findFirst(int from, long flip)
    {
        long mask = -1L << from;
        for (int index = from >> 6; index < wordCount; index++) {
            long bits = (words[index] ^ flip) & mask;
            if (bits != 0) {
                return index * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
            mask = -1;
        }
        return NONE;
    }
}
