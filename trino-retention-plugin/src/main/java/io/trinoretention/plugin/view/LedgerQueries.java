package io.trinoretention.plugin.view;

import com.google.errorprone.annotations.CompileTimeConstant;
import io.trinoretention.core.store.ledger.Ledger;
import io.trinoretention.plugin.sql.Sql;

import java.util.List;

/**
 * Builds the views whose rows a function derives from the ledger.
 */
final class LedgerQueries
{
    private LedgerQueries() {}

    static ViewQuery unnest(String comment, @CompileTimeConstant String function, List<ViewColumn> columns, Sql ledger)
    {
        Sql input = Sql.template(
                        """
                        SELECT *
                        FROM UNNEST(${function}((
                            ${ledger}))) AS derived (${columns})
                        """)
                .bind("function", Sql.of(function))
                .bind("ledger", ledger)
                .bind("columns", Sql.join(", ", columns.stream().map(ViewColumn::expression).toList()))
                .build();
        return new ViewQuery(comment, columns, input);
    }

    /**
     * Without a store, returns an empty ledger, so that no event is read.
     */
    static Sql selectStoredLedger(SourceData data)
    {
        return data.isStored() ? data.selectLedger() : Sql.template("VALUES ${ledger}").bind("ledger", Sql.literal(Ledger.EMPTY.serialize())).build();
    }
}
