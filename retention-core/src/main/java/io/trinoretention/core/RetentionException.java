package io.trinoretention.core;

import java.io.Serial;

import static java.util.Objects.requireNonNull;

/**
 * An error that the user can correct. Its message names the cause and the correction.
 */
public final class RetentionException
        extends RuntimeException
{
    @Serial
    private static final long serialVersionUID = 1;

    public enum Kind
    {
        INVALID_ARGUMENT,
        INVALID_INPUT,
        INVALID_VALUE,
        INVALID_DECLARATION,
        LIMIT_EXCEEDED,
        /**
         * The query is valid, but other queries hold the resources that it needs.
         */
        INSUFFICIENT_RESOURCES,
    }

    private final Kind kind;

    private RetentionException(Kind kind, String message)
    {
        super(requireNonNull(message, "message is null"));
        this.kind = requireNonNull(kind, "kind is null");
    }

    public static RetentionException invalidArgument(String message)
    {
        return new RetentionException(Kind.INVALID_ARGUMENT, message);
    }

    public static RetentionException invalidInput(String message)
    {
        return new RetentionException(Kind.INVALID_INPUT, message);
    }

    public static RetentionException invalidValue(String message)
    {
        return new RetentionException(Kind.INVALID_VALUE, message);
    }

    public static RetentionException invalidDeclaration(String message)
    {
        return new RetentionException(Kind.INVALID_DECLARATION, message);
    }

    public static RetentionException limitExceeded(String message)
    {
        return new RetentionException(Kind.LIMIT_EXCEEDED, message);
    }

    public static RetentionException insufficientResources(String message)
    {
        return new RetentionException(Kind.INSUFFICIENT_RESOURCES, message);
    }

    public Kind getKind()
    {
        return kind;
    }
}
