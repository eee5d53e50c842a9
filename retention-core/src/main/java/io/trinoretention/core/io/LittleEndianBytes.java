package io.trinoretention.core.io;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * Unaligned little-endian access to a byte array.
 */
public final class LittleEndianBytes
{
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);

    private LittleEndianBytes() {}

    public static long getLong(byte[] bytes, int position)
    {
        return (long) LONGS.get(bytes, position);
    }

    public static void setLong(byte[] bytes, int position, long value)
    {
        LONGS.set(bytes, position, value);
    }

    public static int getInt(byte[] bytes, int position)
    {
        return (int) INTS.get(bytes, position);
    }

    public static void setInt(byte[] bytes, int position, int value)
    {
        INTS.set(bytes, position, value);
    }
}
