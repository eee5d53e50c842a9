package io.trinoretention.presto.scalar;

import com.facebook.presto.common.type.Type;
import com.facebook.presto.common.type.UuidType;
import io.airlift.slice.Slice;
import io.trinoretention.core.RetentionException;
import io.trinoretention.presto.error.PrestoErrors;
import io.trinoretention.presto.reader.IdReader;

import java.util.UUID;

/**
 * Reads the id argument of a scalar function, and converts errors to Presto's. Presto creates an instance for each thread.
 */
final class ScalarIdReader
{
    private IdReader reader;

    boolean read(Type type, long id)
    {
        try {
            return getReader(type).read(id);
        }
        catch (RetentionException e) {
            throw PrestoErrors.toPrestoException(e);
        }
    }

    boolean read(Type type, double id)
    {
        try {
            return getReader(type).getKey().setDouble(id);
        }
        catch (RetentionException e) {
            throw PrestoErrors.toPrestoException(e);
        }
    }

    boolean read(Type type, Slice id)
    {
        try {
            return getReader(type).read(id);
        }
        catch (RetentionException e) {
            throw PrestoErrors.toPrestoException(e);
        }
    }

    /**
     * Fails with the error for an unsupported id type. No id type has the stack representation {@code boolean} or {@code Block}.
     */
    boolean rejectType(Type type)
    {
        return read(type, 0);
    }

    long getShard(long shardCount)
    {
        try {
            return reader.getKey().getShard(shardCount);
        }
        catch (RetentionException e) {
            throw PrestoErrors.toPrestoException(e);
        }
    }

    Slice getKey()
    {
        return UuidType.javaUuidToPrestoUuid(new UUID(reader.getKey().getHigh(), reader.getKey().getLow()));
    }

    private IdReader getReader(Type type)
    {
        if (reader == null) {
            reader = new IdReader(type);
        }
        return reader;
    }
}
