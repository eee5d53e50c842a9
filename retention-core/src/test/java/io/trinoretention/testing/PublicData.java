package io.trinoretention.testing;

import java.nio.file.Path;

/**
 * Public data sets that are not ours to ship. Tests that need them are skipped unless their folder is given.
 */
public final class PublicData
{
    public static final String SETTING = "RETENTION_TEST_DATA";
    public static final String MISSING = "Set " + SETTING + " to the folder of the public data sets. See CONTRIBUTING.md";

    private PublicData() {}

    public static Path resolve(String path)
    {
        return Path.of(System.getenv(SETTING), path);
    }
}
