package io.trinoretention.core.collection;

import io.trinoretention.core.RetentionException;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.stream.LongStream;

import static io.trinoretention.core.RetentionException.invalidInput;
import static java.math.RoundingMode.HALF_UP;

/**
 * A decimal of scale 6, held as a 128-bit count of millionths. Mutable, so that rows need no allocation.
 */
public final class MutableDecimal128
{
    public static final int PRECISION = 38;
    public static final int SCALE = 6;

    private static final BigInteger LIMIT = BigInteger.TEN.pow(PRECISION);
    private static final long[] POWERS_OF_TEN = LongStream.iterate(1, power -> power * 10).limit(19).toArray();
    private static final double MILLION = 1e6;
    // Below this magnitude, the error of a double multiplied by MILLION is less than 0.001
    private static final double PRECISE_MILLIONTHS = 0x1p42;

    private long high;
    private long low;

    public long getHigh()
    {
        return high;
    }

    public long getLow()
    {
        return low;
    }

    public void set(long high, long low)
    {
        this.high = high;
        this.low = low;
    }

    public void set(MutableDecimal128 other)
    {
        set(other.high, other.low);
    }

    public void clear()
    {
        set(0, 0);
    }

    /**
     * Sets {@code unscaled} divided by 10 to the power of {@code scale}, rounded half up.
     */
    public void setDecimal(long unscaled, int scale)
    {
        if (scale > SCALE) {
            setDecimal(BigDecimal.valueOf(unscaled, scale));
            return;
        }
        long multiplier = POWERS_OF_TEN[SCALE - scale];
        set(Math.multiplyHigh(unscaled, multiplier), unscaled * multiplier);
    }

    public void setDecimal(BigDecimal number)
    {
        BigInteger millionths = checkRange(number.setScale(SCALE, HALF_UP).unscaledValue());
        set(millionths.shiftRight(Long.SIZE).longValue(), millionths.longValue());
    }

    /**
     * Sets the shortest decimal representation of {@code number}, rounded half up.
     */
    public void setDouble(double number)
    {
        double millionths = number * MILLION;
        double rounded = Math.rint(millionths);
        // the decimal representation affects the result only near a rounding tie
        if (Math.abs(millionths) < PRECISE_MILLIONTHS && Math.abs(millionths - rounded) < 0.49) {
            set((long) rounded >> 63, (long) rounded);
            return;
        }
        setDecimal(BigDecimal.valueOf(checkFinite(number)));
    }

    /**
     * Sets the shortest decimal representation of {@code number}: 19.99 rather than its binary value 19.9899997.
     */
    public void setReal(float number)
    {
        checkFinite(number);
        setDecimal(new BigDecimal(Float.toString(number)));
    }

    public void add(long otherHigh, long otherLow)
    {
        long sumLow = low + otherLow;
        // the low halves carry if their sum wraps around
        long sumHigh = high + otherHigh + (Long.compareUnsigned(sumLow, low) < 0 ? 1 : 0);
        // only an overflow gives a sign that neither term has
        if (((high ^ sumHigh) & (otherHigh ^ sumHigh)) < 0) {
            throw sumOverflowException(otherHigh, otherLow);
        }
        set(sumHigh, sumLow);
    }

    public void add(MutableDecimal128 other)
    {
        add(other.high, other.low);
    }

    public void negate()
    {
        set(low == 0 ? -high : ~high, -low);
    }

    public boolean isZero()
    {
        return high == 0 && low == 0;
    }

    public boolean isPositive()
    {
        return high >= 0 && !isZero();
    }

    public boolean isLessThan(MutableDecimal128 other)
    {
        return high < other.high || (high == other.high && Long.compareUnsigned(low, other.low) < 0);
    }

    /**
     * Checks that a {@code decimal(38,6)} holds this amount.
     */
    public MutableDecimal128 checkPrecision()
    {
        if (!fitsLong()) {
            checkRange(toBigInteger());
        }
        return this;
    }

    public double toDouble()
    {
        return (fitsLong() ? (double) low : toBigInteger().doubleValue()) / MILLION;
    }

    public BigInteger toBigInteger()
    {
        return toBigInteger(high, low);
    }

    private boolean fitsLong()
    {
        return high == low >> 63;
    }

    private static double checkFinite(double number)
    {
        if (!Double.isFinite(number)) {
            throw invalidInput("amount must be a finite number or NULL, but is %s".formatted(number));
        }
        return number;
    }

    private static BigInteger checkRange(BigInteger millionths)
    {
        if (millionths.abs().compareTo(LIMIT) >= 0) {
            throw overflowException(millionths);
        }
        return millionths;
    }

    private static BigInteger toBigInteger(long high, long low)
    {
        ByteBuffer bigEndian = ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(high)
                .putLong(low);
        return new BigInteger(bigEndian.array());
    }

    private RetentionException sumOverflowException(long otherHigh, long otherLow)
    {
        return overflowException(toBigInteger().add(toBigInteger(otherHigh, otherLow)));
    }

    private static RetentionException overflowException(BigInteger millionths)
    {
        BigDecimal amount = new BigDecimal(millionths, SCALE).stripTrailingZeros();
        return invalidInput("The amount or sum of amounts %s overflows decimal(38,6). Use a larger unit".formatted(amount));
    }
}
