package io.trinoretention.core.time;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Arrays;

/**
 * Converts UTC to the wall-clock time of one zone. It caches offsets, because a {@link ZoneRules} lookup would dominate the cost of a row.
 */
public final class ZoneOffsetCache
{
    private static final int SLOT_COUNT = 512;
    // A span is about 18 hours, so the slots hold a year
    private static final int SPAN_BITS = 16;

    private final ZoneRules rules;
    private final long[] spans = new long[SLOT_COUNT];
    private final int[] offsets = new int[SLOT_COUNT];

    public ZoneOffsetCache(ZoneId zone)
    {
        this.rules = zone.getRules();
        Arrays.fill(spans, Long.MIN_VALUE);
    }

    public long toLocalSecond(long utcSecond)
    {
        long span = utcSecond >> SPAN_BITS;
        int slot = (int) span & (SLOT_COUNT - 1);
        if (spans[slot] == span) {
            return utcSecond + offsets[slot];
        }
        int offset = rules.getOffset(Instant.ofEpochSecond(utcSecond)).getTotalSeconds();
        ZoneOffsetTransition transition = rules.nextTransition(Instant.ofEpochSecond(span << SPAN_BITS));
        if (transition == null || transition.toEpochSecond() >> SPAN_BITS > span) {
            spans[slot] = span;
            offsets[slot] = offset;
        }
        return utcSecond + offset;
    }
}
