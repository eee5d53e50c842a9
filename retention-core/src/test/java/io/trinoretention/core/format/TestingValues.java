package io.trinoretention.core.format;

import io.trinoretention.core.collection.TimeBucketSet;
import io.trinoretention.core.io.LittleEndianBytes;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

public final class TestingValues
{
    /**
     * A user's key and activity, as decoded by {@link UserCursor}.
     */
    public record DecodedUser(long high, long low, long firstSecond, List<Long> buckets) {}

    private TestingValues() {}

    public static List<DecodedUser> readUsers(UserSetValue activity)
    {
        List<DecodedUser> users = new ArrayList<>();
        TimeBucketSet buckets = new TimeBucketSet();
        UserCursor cursor = activity.createCursor();
        while (cursor.next()) {
            buckets.clear();
            cursor.addBucketsTo(buckets, activity.getType().resolution().getUnit());
            List<Long> sortedBuckets = IntStream.range(0, buckets.sortUpTo(Long.MAX_VALUE))
                    .mapToObj(buckets::get)
                    .toList();
            users.add(new DecodedUser(cursor.getKeyHigh(), cursor.getKeyLow(), cursor.getFirstSecond(), sortedBuckets));
        }
        return users;
    }

    /**
     * Overwrites the last four bytes with the CRC-32C of the others.
     */
    public static byte[] withChecksum(byte[] value)
    {
        CRC32C checksum = new CRC32C();
        checksum.update(value, 0, value.length - 4);
        LittleEndianBytes.setInt(value, value.length - 4, (int) checksum.getValue());
        return value;
    }

    public static byte[] readGoldenFile(String name)
    {
        return readGoldenFile("format-1", name);
    }

    public static byte[] readGoldenFile(String directory, String name)
    {
        try (InputStream file = TestingValues.class.getResourceAsStream("/%s/%s.bin".formatted(directory, name))) {
            return file.readAllBytes();
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
