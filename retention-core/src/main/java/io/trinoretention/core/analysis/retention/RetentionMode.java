package io.trinoretention.core.analysis.retention;

import io.trinoretention.core.SqlNamed;

/**
 * The definition of "retained at offset N".
 */
public enum RetentionMode
        implements SqlNamed
{
    ON("on"),
    ON_OR_AFTER("on_or_after"),
    ON_OR_BEFORE("on_or_before"),
    RETURNED_BY("returned_by"),
    STREAK("streak");

    private final String sqlName;

    RetentionMode(String sqlName)
    {
        this.sqlName = sqlName;
    }

    @Override
    public String getSqlName()
    {
        return sqlName;
    }

    /**
     * Marks the cells in which one member is retained.
     */
    void markRetainedCells(ReturnOffsetBitmap returns, RetainedCellConsumer cells)
    {
        switch (this) {
            case ON -> returns.retainEach(cells);
            case ON_OR_AFTER -> cells.retainRange(0, returns.findLastSet());
            case ON_OR_BEFORE -> cells.retainFrom(returns.findFirstSet(0));
            case RETURNED_BY -> {
                markOffsetZero(returns, cells);
                cells.retainFrom(returns.findFirstSet(1));
            }
            case STREAK -> {
                markOffsetZero(returns, cells);
                cells.retainRange(1, returns.findFirstClear(1) - 1);
            }
        }
    }

    /**
     * Returns true if a single return marks all later cells as retained.
     */
    public boolean isOpenEnded()
    {
        return this == ON_OR_BEFORE || this == RETURNED_BY;
    }

    private static void markOffsetZero(ReturnOffsetBitmap returns, RetainedCellConsumer cells)
    {
        if (returns.findFirstSet(0) == 0) {
            cells.retainRange(0, 0);
        }
    }
}
