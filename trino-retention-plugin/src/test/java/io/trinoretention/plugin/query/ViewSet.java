package io.trinoretention.plugin.query;

import io.trino.Session;
import io.trino.sql.query.QueryAssertions;
import io.trino.sql.query.QueryAssertions.QueryAssert;
import io.trino.testing.MaterializedResult;
import io.trino.testing.QueryRunner;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.SqlScript;
import io.trinoretention.plugin.declaration.ConfigMapVolume;
import org.assertj.core.api.AssertProvider;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Runs the shipped scripts of one set of views, in the catalog of {@code session}.
 */
record ViewSet(String name, QueryRunner queryRunner, Session session)
{
    MaterializedResult execute(String sql)
    {
        return queryRunner.execute(session, sql);
    }

    AssertProvider<QueryAssert> query(String sql)
    {
        return new QueryAssertions(queryRunner).query(session, sql);
    }

    /**
     * Runs the set's script.
     *
     * @param replacements pairs of a text that occurs exactly once in the script, and its replacement
     */
    void install(String... replacements)
    {
        // no replacement affects the COMMENT statements
        readScript("views/%s/views.sql".formatted(name), replacements).stream()
                .filter(statement -> replacements.length == 0 || !statement.startsWith("COMMENT"))
                .forEach(this::execute);
    }

    /**
     * Runs the set's script without its many COMMENT statements.
     */
    void installWithoutComments()
    {
        executeWithoutComments("views/%s/views.sql".formatted(name), UnaryOperator.identity());
    }

    /**
     * Runs the set's script without its declaration, in a new catalog that reads the set's JSON file from a ConfigMap volume.
     *
     * @return the qualified name of the declared schema
     */
    String installFromConfigMap()
            throws IOException
    {
        String catalog = "retention_" + name;
        ConfigMapVolume volume = new ConfigMapVolume(RetentionQueryRunner.DATA_DIRECTORY.resolve(catalog));
        volume.update(Map.of(name + ".json", Files.readString(ProjectFiles.resolve("views/%1$s/%1$s.json".formatted(name)))));
        queryRunner.createCatalog(catalog, "retention", Map.of("retention.sources-dir", volume.directory().toString()));

        String schema = catalog + "." + name;
        installWithoutComments();
        assertThat(execute("SHOW CREATE SCHEMA " + schema).getOnlyValue().toString().replace(catalog, "retention"))
                .as("the file has the settings of the script")
                .isEqualTo(execute("SHOW CREATE SCHEMA retention." + name).getOnlyValue());
        execute("DROP SCHEMA retention.%s CASCADE".formatted(name));

        String script = Files.readString(ProjectFiles.resolve("views/%s/views.sql".formatted(name)))
                .replaceFirst("(?sm)^-- BEGIN DECLARATION.*^-- END DECLARATION$", "")
                .replace("retention." + name, schema);
        SqlScript.split(script).stream()
                .filter(statement -> !statement.startsWith("COMMENT"))
                .forEach(this::execute);
        assertThat(volume.directory().resolve(name + ".json")).isSymbolicLink();
        return schema;
    }

    /**
     * Runs a script of release 0.1.0. The script load.sql gets the days from 2023 through 2024.
     */
    void runFirstRelease(String file)
    {
        String path = "trino-retention-plugin/src/test/resources/release-0.1.0/%s/%s".formatted(name, file);
        executeWithoutComments(path, file.equals("load.sql") ? ViewSet::bindDateRange : UnaryOperator.identity());
    }

    void upgrade(String... replacements)
    {
        readScript("upgrade/%s.sql".formatted(name), replacements).forEach(this::execute);
    }

    /**
     * Drops the set's declaration, and its schemas in both catalogs. The scripts fix these names, so tests of one set must not run concurrently.
     */
    void dropSchemas(String... schemas)
    {
        execute("DROP SCHEMA IF EXISTS retention.%s CASCADE".formatted(name));
        for (String schema : schemas) {
            // the catalogs have separate metastores
            execute("DROP SCHEMA IF EXISTS hive.%s CASCADE".formatted(schema));
            execute("DROP SCHEMA IF EXISTS iceberg.%s CASCADE".formatted(schema));
        }
    }

    String formatPartitioning(String column)
    {
        String property = session.getCatalog().orElseThrow().equals("hive") ? "partitioned_by" : "partitioning";
        return "WITH (format = 'PARQUET', %s = ARRAY['%s'])".formatted(property, column);
    }

    /**
     * Asserts that the views of {@code schemas}, and all their columns, have comments.
     */
    void assertComments(String schemas, int expectedViewCount)
    {
        String sql = "SELECT table_schema || '.' || table_name FROM information_schema.views WHERE table_schema IN (%s)".formatted(schemas);
        Set<Object> views = execute(sql).getOnlyColumnAsSet();
        assertThat(views).hasSize(expectedViewCount);
        for (Object view : views) {
            assertThat(execute("SHOW CREATE VIEW " + view).getOnlyValue()).asString().contains(" COMMENT '");
            assertThat(execute("DESCRIBE " + view).project("Comment").getOnlyColumnAsSet()).as("%s", view).doesNotContain("");
        }
    }

    private void executeWithoutComments(String path, UnaryOperator<String> rewrite)
    {
        SqlScript.read(path).stream()
                .filter(statement -> !statement.startsWith("COMMENT"))
                .map(rewrite)
                .forEach(this::execute);
    }

    private static List<String> readScript(String path, String... replacements)
    {
        String script = String.join(";\n", SqlScript.read(path));
        for (int index = 0; index < replacements.length; index += 2) {
            assertThat(script).containsOnlyOnce(replacements[index]);
            script = script.replace(replacements[index], replacements[index + 1]);
        }
        return SqlScript.split(script);
    }

    private static String bindDateRange(String statement)
    {
        return "EXECUTE IMMEDIATE '%s' USING '2023-01-01', '2024-12-31'".formatted(statement.replace("'", "''"));
    }
}
