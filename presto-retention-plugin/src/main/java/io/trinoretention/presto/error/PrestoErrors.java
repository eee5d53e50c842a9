package io.trinoretention.presto.error;

import com.facebook.presto.spi.PrestoException;
import com.facebook.presto.spi.StandardErrorCode;
import io.trinoretention.core.RetentionException;

import java.util.function.Supplier;

/**
 * Converts a {@link RetentionException} to a {@link PrestoException}.
 */
public final class PrestoErrors
{
    private PrestoErrors() {}

    public static <T> T translateErrors(Supplier<T> action)
    {
        try {
            return action.get();
        }
        catch (RetentionException e) {
            throw toPrestoException(e);
        }
    }

    public static void translateErrors(Runnable action)
    {
        translateErrors(() -> {
            action.run();
            return null;
        });
    }

    public static PrestoException toPrestoException(RetentionException exception)
    {
        StandardErrorCode code = switch (exception.getKind()) {
            case INVALID_ARGUMENT, INVALID_INPUT, INVALID_VALUE, INVALID_DECLARATION -> StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
            case LIMIT_EXCEEDED -> StandardErrorCode.GENERIC_USER_ERROR;
            case INSUFFICIENT_RESOURCES -> StandardErrorCode.GENERIC_INSUFFICIENT_RESOURCES;
        };
        return new PrestoException(code, exception.getMessage(), exception);
    }
}
