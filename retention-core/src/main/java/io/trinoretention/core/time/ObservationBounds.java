package io.trinoretention.core.time;

/**
 * The time range that a result observes.
 *
 * @param lastSecond the end of the last day; later events are not counted
 * @param firstOpenSecond the start of the earliest day that is incomplete
 */
public record ObservationBounds(long lastSecond, long firstOpenSecond) {}
