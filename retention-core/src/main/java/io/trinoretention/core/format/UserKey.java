package io.trinoretention.core.format;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.io.NullTokens;

import java.math.BigDecimal;

import static io.trinoretention.core.RetentionException.invalidArgument;
import static io.trinoretention.core.RetentionException.invalidInput;

/**
 * The uniformly distributed 128-bit key of a user id. Mutable, so that rows need no allocation.
 * Keys and shards are part of the stored format, so the arithmetic here must not change.
 * <p>
 * Each setter returns false if the id denotes a missing user. The key is set regardless, since such rows have a shard too.
 */
public final class UserKey
{
    public static final int DEFAULT_SHARD_COUNT = 256;

    private static final Hasher128 XXH3 = Hashing.xxh3_128();
    // From these magnitudes, adjacent integers share one floating-point value
    private static final double INEXACT_DOUBLE = 0x1p53;
    private static final double INEXACT_REAL = 0x1p24;

    private long high;
    private long low;
    private long numericId;

    public boolean setNumber(long id)
    {
        numericId = id;
        high = mixBits(id);
        low = 0;
        return true;
    }

    public boolean setDouble(double id)
    {
        return setFloat(id, INEXACT_DOUBLE);
    }

    public boolean setReal(float id)
    {
        return setFloat(id, INEXACT_REAL);
    }

    public boolean setDecimal(BigDecimal id)
    {
        if (id.stripTrailingZeros().scale() > 0) {
            throw fractionalIdException(id.toPlainString());
        }
        if (id.toBigInteger().bitLength() >= Long.SIZE) {
            throw invalidInput("user_id %s is outside the range of bigint. Write CAST(user_id AS varchar)".formatted(id.toPlainString()));
        }
        return setNumber(id.longValue());
    }

    public boolean setUuid(long mostSignificantBits, long leastSignificantBits)
    {
        high = mixBits(mostSignificantBits ^ mixBits(leastSignificantBits));
        low = leastSignificantBits;
        return (mostSignificantBits | leastSignificantBits) != 0;
    }

    public boolean setBytes(byte[] id, int offset, int length)
    {
        HashValue128 hash = XXH3.hashBytesTo128Bits(id, offset, length);
        high = hash.getMostSignificantBits();
        low = hash.getLeastSignificantBits();
        return length > 0;
    }

    public boolean setText(byte[] utf8, int offset, int length)
    {
        return setBytes(utf8, offset, length) && !NullTokens.isNullToken(utf8, offset, offset + length);
    }

    public long getHigh()
    {
        return high;
    }

    public long getLow()
    {
        return low;
    }

    /**
     * Returns the id from which the key was computed. Only defined for numeric ids.
     */
    public long getNumericId()
    {
        return numericId;
    }

    public long getShard(long shardCount)
    {
        return computeShard(high, checkShardCount(shardCount));
    }

    public static int checkShardCount(long count)
    {
        if (count < 1 || count > Integer.MAX_VALUE) {
            throw invalidArgument("The count of shards must be from 1 to %s, but is %s".formatted(SqlText.formatNumber(Integer.MAX_VALUE), count));
        }
        return (int) count;
    }

    /**
     * Maps the top 32 bits of {@code high} linearly to a shard. So each shard is one key range, and values of different shards do not overlap.
     */
    public static long computeShard(long high, int shardCount)
    {
        return ((high >>> 32) * shardCount) >>> 32;
    }

    public static boolean isBefore(long leftHigh, long leftLow, long rightHigh, long rightLow)
    {
        // the borrow out of a 128-bit subtraction: with random keys, a branch would be unpredictable
        long difference = leftHigh - rightHigh - computeBorrow(leftLow, rightLow, leftLow - rightLow);
        return computeBorrow(leftHigh, rightHigh, difference) != 0;
    }

    /**
     * Returns the high half of a numeric id's key: the SplitMix64 finalizer. It is a bijection, so numeric ids do not collide.
     */
    public static long mixBits(long value)
    {
        value = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        value = (value ^ (value >>> 27)) * 0x94D049BB133111EBL;
        return value ^ (value >>> 31);
    }

    private boolean setFloat(double id, double minInexactValue)
    {
        if (Math.abs(id) >= minInexactValue) {
            throw inexactIdException(id);
        }
        if (id != Math.rint(id) && !Double.isNaN(id)) {
            throw fractionalIdException(Double.toString(id));
        }
        return setNumber((long) id) && !Double.isNaN(id);
    }

    private static RetentionException inexactIdException(double id)
    {
        return invalidInput(("user_id %s is too large for its floating-point type to be exact, so distinct ids may have been rounded to one value. " +
                "Reload the ids as bigint or as text").formatted(id));
    }

    private static RetentionException fractionalIdException(String id)
    {
        return invalidInput("user_id %s is not a whole number. If such values really are ids, write CAST(user_id AS varchar)".formatted(id));
    }

    // Returns 1 if the top bit of left is less than that of right, or if they are equal and the top bit of difference is set
    private static long computeBorrow(long left, long right, long difference)
    {
        return ((~left & right) | (~(left ^ right) & difference)) >>> 63;
    }
}
