package io.trinoretention.core.store.refresh;

import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.scan.EventRoles;

/**
 * What the first stage of a refresh needs from the declaration.
 *
 * @param hasRoles whether starts and returns are different events
 */
public record RefreshSettings(IdKind idKind, boolean hasRoles, boolean hasEventNames, boolean keepsIds, EventRoles eventRoles)
{
    /**
     * Returns true if the roles come from {@code is_start} and {@code is_return}, and not from event names.
     */
    boolean hasFlagColumns()
    {
        return hasRoles && !eventRoles.isSpecified();
    }
}
