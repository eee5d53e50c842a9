package io.trinoretention.plugin.error;

import io.trino.spi.ErrorCode;
import io.trino.spi.ErrorCodeSupplier;
import io.trino.spi.ErrorType;
import io.trino.spi.TrinoException;
import io.trinoretention.core.RetentionException;

import java.util.function.Supplier;

import static io.trino.spi.StandardErrorCode.GENERIC_INSUFFICIENT_RESOURCES;
import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.spi.StandardErrorCode.INVALID_SCHEMA_PROPERTY;

public enum RetentionErrorCode
        implements ErrorCodeSupplier
{
    RETENTION_INVALID_ACTIVITY(0),
    RETENTION_LIMIT_EXCEEDED(1);

    private static final int BASE_CODE = 0x7E7E_0000;

    private final int code;

    RetentionErrorCode(int code)
    {
        this.code = code;
    }

    @Override
    public ErrorCode toErrorCode()
    {
        return new ErrorCode(BASE_CODE + code, name(), ErrorType.USER_ERROR);
    }

    /**
     * Runs {@code action}, and converts a {@link RetentionException} to a {@link TrinoException}.
     */
    public static <T> T translateErrors(Supplier<T> action)
    {
        try {
            return action.get();
        }
        catch (RetentionException e) {
            throw toTrinoException(e);
        }
    }

    public static void translateErrors(Runnable action)
    {
        translateErrors(() -> {
            action.run();
            return null;
        });
    }

    public static TrinoException toTrinoException(RetentionException exception)
    {
        ErrorCodeSupplier errorCode = switch (exception.getKind()) {
            case INVALID_ARGUMENT, INVALID_INPUT -> INVALID_FUNCTION_ARGUMENT;
            case INVALID_VALUE -> RETENTION_INVALID_ACTIVITY;
            case INVALID_DECLARATION -> INVALID_SCHEMA_PROPERTY;
            case INSUFFICIENT_RESOURCES -> GENERIC_INSUFFICIENT_RESOURCES;
            case LIMIT_EXCEEDED -> RETENTION_LIMIT_EXCEEDED;
        };
        return new TrinoException(errorCode, exception.getMessage(), exception);
    }
}
