package io.trinoretention.core.io;

import io.trinoretention.core.RetentionException;

import static io.trinoretention.core.RetentionException.invalidValue;

/**
 * Reports corrupt serialized data of any kind, such as a value, a ledger or a partial result.
 */
public final class FormatChecks
{
    private FormatChecks() {}

    public static void checkFormat(boolean valid, String cause)
    {
        if (!valid) {
            throw corruptData("%s", cause);
        }
    }

    // Error Prone's annotations are not on this module's class path
    @SuppressWarnings("AnnotateFormatMethod")
    public static RetentionException corruptData(String format, Object... arguments)
    {
        return invalidValue("Corrupt data: " + format.formatted(arguments));
    }
}
