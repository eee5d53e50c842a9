package io.trinoretention.plugin.query;

import com.fasterxml.jackson.databind.json.JsonMapper;
import io.trino.Session;
import io.trino.sql.query.QueryAssertions;
import io.trino.sql.query.QueryAssertions.QueryAssert;
import io.trino.testing.MaterializedResult;
import io.trino.testing.QueryRunner;

import java.util.Set;

import static io.trino.spi.StandardErrorCode.GENERIC_USER_ERROR;
import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.spi.StandardErrorCode.INVALID_SCHEMA_PROPERTY;
import static io.trino.testing.assertions.TrinoExceptionAssert.assertTrinoExceptionThrownBy;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * A declared source {@code retention.<name>} with the store {@code iceberg.test.<name>_store}, and the statements that the manual gives for it.
 */
record TestingStore(QueryRunner queryRunner, Session session, String name)
{
    TestingStore declare(String properties)
    {
        execute("DROP SCHEMA IF EXISTS retention.%s CASCADE".formatted(name));
        execute("CREATE SCHEMA retention.%s WITH (%s, store = '%s')".formatted(name, properties, getTable()));
        return this;
    }

    TestingStore load()
    {
        execute("CREATE TABLE %s AS SELECT * FROM %s".formatted(getTable(), getView("first_load")));
        return this;
    }

    void refresh()
    {
        execute(formatReplace("refresh"));
    }

    void rebuild()
    {
        execute(formatReplace("rebuild"));
    }

    void reload(Object partitions)
    {
        withProperty("reload", partitions.toString()).execute(formatReplace("reload"));
    }

    void erase(String... ids)
    {
        withErasedIds(ids).execute(formatReplace("erase"));
    }

    TestingStore withErasedIds(String... ids)
    {
        return withProperty("erase", new JsonMapper().valueToTree(ids).toString());
    }

    TestingStore withForce()
    {
        return withProperty("force", name);
    }

    TestingStore withAdopt()
    {
        return withProperty("adopt", name);
    }

    TestingStore withProperty(String property, String value)
    {
        return withSession(Session.builder(session).setCatalogSessionProperty("retention", property, value).build());
    }

    TestingStore withSession(Session newSession)
    {
        return new TestingStore(queryRunner, newSession, name);
    }

    /**
     * Runs {@code sql} with the declared source as the default schema.
     */
    QueryAssert assertQuery(String sql)
    {
        Session viewSession = Session.builder(session).setCatalog("retention").setSchema(name).build();
        return assertThat(new QueryAssertions(queryRunner).query(viewSession, sql));
    }

    /**
     * Asserts that {@code statement} fails with all of {@code messageParts}, and commits nothing.
     */
    void assertRefused(Runnable statement, String... messageParts)
    {
        Set<Object> snapshotIds = listSnapshotIds();
        assertTrinoExceptionThrownBy(statement::run)
                .hasErrorCode(GENERIC_USER_ERROR, INVALID_SCHEMA_PROPERTY, INVALID_FUNCTION_ARGUMENT)
                .hasMessageContainingAll(messageParts);
        assertThat(listSnapshotIds()).isEqualTo(snapshotIds);
    }

    Set<Object> listSnapshotIds()
    {
        return execute("SELECT snapshot_id FROM iceberg.test.\"%s_store$snapshots\"".formatted(name)).getOnlyColumnAsSet();
    }

    String formatReplace(String view)
    {
        return "CREATE OR REPLACE TABLE %s AS SELECT * FROM %s".formatted(getTable(), getView(view));
    }

    String getTable()
    {
        return "iceberg.test.%s_store".formatted(name);
    }

    String getView(String view)
    {
        return "retention.%s.%s".formatted(name, view);
    }

    MaterializedResult execute(String sql)
    {
        return queryRunner.execute(session, sql);
    }
}
