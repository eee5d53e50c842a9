package io.trinoretention.launcher;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

final class TestSqlScript
{
    @Test
    void testSplitsAtSemicolons()
    {
        assertThat(SqlScript.split("select 1; SELECT 2;;\nSELECT 3")).containsExactly("select 1", "SELECT 2", "SELECT 3");
    }

    @Test
    void testKeepsQuotedText()
    {
        assertThat(SqlScript.split("SELECT 'it''s;\n-- text 🙂' AS \"a;\";\n")).containsExactly("SELECT 'it''s;\n-- text 🙂' AS \"a;\"");
    }

    @Test
    void testRemovesComments()
    {
        assertThat(SqlScript.split("-- first;\nSELECT/* ; */1; -- it's the last;\n")).containsExactly("SELECT\n1");
    }
}
