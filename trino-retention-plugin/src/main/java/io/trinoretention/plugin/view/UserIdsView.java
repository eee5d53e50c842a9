package io.trinoretention.plugin.view;

import io.trino.spi.type.UuidType;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceProperty;
import io.trinoretention.plugin.sql.Sql;

import java.util.List;

import static io.trinoretention.core.RetentionException.invalidDeclaration;

/**
 * The mapping from user keys to user ids.
 */
public final class UserIdsView
        implements DataView
{
    @Override
    public ViewQuery createQuery(ResolvedSource source, SourceData data)
    {
        if (!source.getDeclaration().isEnabled(SourceProperty.KEEP_IDS)) {
            throw invalidDeclaration("The view user_ids needs keep_ids = true in the declaration");
        }
        List<ViewColumn> columns = List.of(
                new ViewColumn("user_key", UuidType.UUID, "retention_key of the id", Sql.of("retention_key(user_id)")),
                new ViewColumn("user_id", source.getIdType(), "The user's id"));
        return new ViewQuery("The id behind each user_key", columns, data.selectUserIds());
    }
}
