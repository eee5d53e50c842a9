package io.trinoretention.core.format;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.time.BucketUnit;

import static io.trinoretention.core.format.ValueFormat.corruptValue;

/**
 * Validates every byte of one untrusted value, so that {@link UserCursor} can read it without checks.
 */
final class ValueValidator
{
    private final byte[] bytes;
    private final int end;
    private final ValueType type;
    private final BucketUnit unit;
    private final int keySizeInBytes;
    private final long maxBucket;
    private final UserCursor cursor;
    private final ByteReader body;
    private final MutableDecimal128 sum = new MutableDecimal128();

    private ValueValidator(byte[] bytes)
    {
        this.bytes = bytes;
        this.end = bytes.length - ValueFormat.CHECKSUM_BYTES;
        this.type = ValueFormat.readHeader(bytes);
        this.unit = type.resolution().getUnit();
        this.keySizeInBytes = type.idKind().getKeySizeInBytes();
        this.maxBucket = unit.toBucket(BucketUnit.DAY.getLastSecond(Integer.MAX_VALUE));
        this.cursor = new UserCursor(bytes, type, 0);
        this.body = new ByteReader(bytes);
    }

    static UserSetValue validate(byte[] bytes)
    {
        return new ValueValidator(bytes).validateUsers();
    }

    private UserSetValue validateUsers()
    {
        int userCount = 0;
        long lastBucket = Long.MIN_VALUE;
        while (cursor.hasNext()) {
            advanceCursor();
            long userLastBucket = type.content() == ValueContent.ACTIVITY ? validateActivity() : validateAmounts();
            lastBucket = Math.max(lastBucket, userLastBucket);
            userCount++;
        }
        validateUserCount(userCount);
        return new UserSetValue(bytes, type, userCount, lastBucket, cursor.getUserStart());
    }

    private void validateUserCount(int actualCount)
    {
        int offset = ValueFormat.USER_COUNT_OFFSET;
        long storedCount = Integer.toUnsignedLong(ValueFormat.getUserCount(bytes));
        check(storedCount == actualCount, "user count at byte offset %s must be %s, but is %s", offset, actualCount, storedCount);
        check(storedCount > 0, "user count at byte offset %s must be positive, but is %s", offset, storedCount);
    }

    private void advanceCursor()
    {
        int start = cursor.getUserEnd();
        int minLength = keySizeInBytes + ValueFormat.HEAD_BYTES;
        check(end - start >= minLength, "user at byte offset %s must have at least %s bytes, but has %s", start, minLength, end - start);
        if (!UserKey.isBefore(cursor.getKeyHigh(), cursor.getKeyLow(), cursor.peekKeyHigh(), cursor.peekKeyLow()) && start != ValueFormat.HEADER_BYTES) {
            throw unsortedKeyException();
        }
        cursor.next();

        long length = Integer.toUnsignedLong(cursor.getBodyLength());
        int maxLength = end - cursor.getBodyStart();
        check(length <= maxLength, "body length of the user at byte offset %s must be at most %s, but is %s", start, maxLength, length);
        int secondOfDay = ValueFormat.getSecondOfDay(cursor.getHead());
        check(secondOfDay < BucketUnit.SECONDS_PER_DAY, "second of day of the user at byte offset %s must be less than 86400, but is %s", start, secondOfDay);
    }

    /**
     * Returns the last bucket of the current user.
     */
    private long validateActivity()
    {
        if (ValueFormat.isBitmap(cursor.getHead())) {
            return validateBitmap();
        }
        long bucket = cursor.getFirstBucket();
        body.setRange(cursor.getBodyStart(), cursor.getUserEnd());
        while (body.hasRemaining()) {
            int offset = body.getPosition();
            long delta = readDelta();
            check(delta > 0, "time delta at byte offset %s must be positive, but is %s", offset, delta);
            bucket = checkBucket(bucket + delta, offset);
        }
        return bucket;
    }

    private long validateBitmap()
    {
        int start = cursor.getBodyStart();
        int length = cursor.getBodyLength();
        int maxLength = ValueFormat.MAX_BITMAP_BYTES;
        check(length > 0 && length <= maxLength, "bitmap at byte offset %s must have 1 to %s bytes, but has %s", start, maxLength, length);
        int lastOffset = start + length - 1;
        check(bytes[lastOffset] != 0, "last bitmap byte at byte offset %s must be non-zero, but is %s", lastOffset, bytes[lastOffset]);
        return checkBucket(cursor.getLastBitmapBucket(), lastOffset);
    }

    /**
     * Returns the last bucket of the current user.
     */
    private long validateAmounts()
    {
        validateAmountsHead();
        long bucket = cursor.getFirstBucket();
        long previousTag = 0;
        body.setRange(cursor.getBodyStart(), cursor.getUserEnd());
        for (boolean isFirst = true; body.hasRemaining(); isFirst = false) {
            int deltaOffset = body.getPosition();
            long delta = readDelta();
            int tagOffset = body.getPosition();
            long tag = body.readSigned();
            if (isFirst) {
                check(delta == 0, "first time delta at byte offset %s must be 0, but is %s", deltaOffset, delta);
            }
            else {
                check(delta > 0 || tag > previousTag, "partition tag at byte offset %s must be greater than %s, but is %s", tagOffset, previousTag, tag);
            }
            int sumOffset = body.getPosition();
            body.readAmount(sum);
            check(!sum.isZero(), "sum at byte offset %s must be non-zero, but is %s", sumOffset, sum.getLow());
            bucket = checkBucket(bucket + delta, deltaOffset);
            previousTag = tag;
        }
        return bucket;
    }

    private void validateAmountsHead()
    {
        int start = cursor.getUserStart();
        long head = cursor.getHead();
        check(!ValueFormat.isBitmap(head), "bitmap flag of the user at byte offset %s must be 0, but is %s", start, 1);
        check(cursor.getBodyLength() > 0, "body length of the user at byte offset %s must be positive, but is %s", start, cursor.getBodyLength());
        int secondOfDay = ValueFormat.getSecondOfDay(head);
        if (unit == BucketUnit.DAY) {
            check(secondOfDay == 0, "second of day of the user at byte offset %s must be 0 at day resolution, but is %s", start, secondOfDay);
        }
    }

    private long readDelta()
    {
        int start = body.getPosition();
        long delta = body.readUnsigned();
        int length = body.getPosition() - start;
        int maxLength = ValueFormat.MAX_DELTA_BYTES;
        check(length <= maxLength, "time delta at byte offset %s must have at most %s bytes, but has %s", start, maxLength, length);
        return delta;
    }

    private long checkBucket(long bucket, int offset)
    {
        check(bucket <= maxBucket, "time bucket at byte offset %s must be at most %s, but is %s", offset, maxBucket, bucket);
        return bucket;
    }

    private RetentionException unsortedKeyException()
    {
        return corruptValue(
                type.content(),
                "key at byte offset %s must be greater than the previous key 0x%016X%016X, but is 0x%016X%016X",
                cursor.getUserEnd(),
                cursor.getKeyHigh(),
                cursor.getKeyLow(),
                cursor.peekKeyHigh(),
                cursor.peekKeyLow());
    }

    // The parameters are primitive, so that a check that passes allocates nothing
    private void check(boolean valid, String format, int offset, long actual)
    {
        if (!valid) {
            throw corruptValue(type.content(), format, offset, actual);
        }
    }

    private void check(boolean valid, String format, int offset, long expected, long actual)
    {
        if (!valid) {
            throw corruptValue(type.content(), format, offset, expected, actual);
        }
    }
}
