package io.trinoretention.core.oracle;

import com.google.common.primitives.Bytes;
import com.sun.management.ThreadMXBean;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.ChecksummedBytes;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Predicate;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Generates invalid input from a seed, and checks that each call with it returns or fails with a user error, in bounded memory.
 */
public final class Fuzzer
{
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    // Enough for the daily counters of a thousand years, which a few bytes of input can require
    private static final long MAX_ALLOCATED_BYTES = 200 << 20;
    private static final int[] BOUNDARY_EXPONENTS = {0, 1, 4, 10, 13, 17, 22, 29, 30, 31, 32, 40, 51, 59, 62, 63};

    private record NestedBlob(int lengthOffset, int start, int end) {}

    private final Random random;
    private final Predicate<Throwable> isUserError;
    // The first failure at each code location, so that one run reports all of them
    private final Map<String, String> failures = new TreeMap<>();

    public Fuzzer(long seed, Predicate<Throwable> isUserError)
    {
        this.random = new Random(seed);
        this.isUserError = isUserError;
    }

    public int nextInt(int bound)
    {
        return random.nextInt(bound);
    }

    public <T> T selectElement(List<T> elements)
    {
        return elements.get(random.nextInt(elements.size()));
    }

    /**
     * Returns a power of two or a number next to it, with either sign. That includes the limits of int and long.
     */
    public long nextBoundaryNumber()
    {
        long number = (1L << BOUNDARY_EXPONENTS[random.nextInt(BOUNDARY_EXPONENTS.length)]) + random.nextInt(3) - 1;
        return random.nextBoolean() ? number : -number;
    }

    /**
     * Mutates a blob that ends in a CRC-32C, or a blob nested in it, and recomputes each checksum so that the parser is reached.
     */
    public byte[] mutateBlob(byte[] blob)
    {
        byte[] content = Arrays.copyOf(blob, blob.length - Integer.BYTES);
        List<NestedBlob> nestedBlobs = findNestedBlobs(content);
        if (!nestedBlobs.isEmpty() && random.nextBoolean()) {
            NestedBlob nested = selectElement(nestedBlobs);
            byte[] mutated = mutateBlob(Arrays.copyOfRange(content, nested.start(), nested.end()));
            content = replaceRange(content, nested.lengthOffset(), nested.end(), new ByteWriter().writeBytes(mutated).toByteArray());
        }
        else {
            do {
                content = mutateBytes(content);
            }
            while (random.nextInt(3) == 0);
        }
        ByteWriter writer = new ByteWriter();
        writer.appendBytes(content, 0, content.length);
        return ChecksummedBytes.appendChecksum(writer);
    }

    public byte[] mutateBytes(byte[] bytes)
    {
        if (bytes.length == 0) {
            return bytes;
        }
        int offset = random.nextInt(bytes.length);
        int varintEnd = findVarintEnd(bytes, offset);
        return switch (random.nextInt(10)) {
            case 0 -> Arrays.copyOf(bytes, offset);
            case 1 -> replaceRange(bytes, offset, offset, Arrays.copyOfRange(bytes, offset, Math.min(bytes.length, offset + random.nextInt(20))));
            case 2 -> replaceRange(bytes, offset, offset + 1, new byte[] {(byte) random.nextInt()});
            case 3, 4 -> replaceRange(bytes, offset, offset + 1, new byte[] {(byte) (bytes[offset] ^ (1 << random.nextInt(Byte.SIZE)))});
            case 5 -> replaceRange(bytes, offset, varintEnd, new byte[] {(byte) random.nextInt(4)});
            case 6, 7 -> replaceRange(bytes, offset, varintEnd, new ByteWriter().writeSigned(nextBoundaryNumber()).toByteArray());
            default -> replaceRange(bytes, offset, varintEnd, new ByteWriter().writeUnsigned(nextBoundaryNumber()).toByteArray());
        };
    }

    /**
     * Returns true if {@code call} returns normally. Any outcome but that or a user error fails {@link #assertNoFailures}.
     */
    public boolean tryCall(String description, Callable<?> call)
    {
        long startBytes = THREADS.getCurrentThreadAllocatedBytes();
        try {
            call.call();
            return true;
        }
        catch (Exception | OutOfMemoryError e) {
            if (!isUserError.test(e)) {
                failures.putIfAbsent(e.getClass().getName() + findLocation(e), "%s: %s at %s".formatted(description, e, findLocation(e)));
            }
            return false;
        }
        finally {
            long allocatedBytes = THREADS.getCurrentThreadAllocatedBytes() - startBytes;
            if (allocatedBytes > MAX_ALLOCATED_BYTES) {
                failures.putIfAbsent("allocation", "%s allocated %s bytes".formatted(description, allocatedBytes));
            }
        }
    }

    public void assertNoFailures()
    {
        assertThat(failures.values()).isEmpty();
    }

    private static List<StackTraceElement> findLocation(Throwable exception)
    {
        return Arrays.stream(exception.getStackTrace()).filter(frame -> frame.getClassName().startsWith("io.trinoretention")).limit(4).toList();
    }

    // A nested blob is a length of one or two bytes, and that many bytes with a valid checksum
    private static List<NestedBlob> findNestedBlobs(byte[] bytes)
    {
        List<NestedBlob> blobs = new ArrayList<>();
        for (int offset = 0; offset < bytes.length - 2; offset++) {
            int start = offset + (bytes[offset] < 0 ? 2 : 1);
            int end = start + (bytes[offset] < 0 ? (bytes[offset] & 0x7F) | Byte.toUnsignedInt(bytes[offset + 1]) << 7 : bytes[offset]);
            if (end <= bytes.length && ChecksummedBytes.openVerified(Arrays.copyOfRange(bytes, start, end)).isPresent()) {
                blobs.add(new NestedBlob(offset, start, end));
            }
        }
        return blobs;
    }

    private static int findVarintEnd(byte[] bytes, int offset)
    {
        int last = offset;
        while (last < bytes.length - 1 && bytes[last] < 0) {
            last++;
        }
        return last + 1;
    }

    private static byte[] replaceRange(byte[] bytes, int start, int end, byte[] replacement)
    {
        return Bytes.concat(Arrays.copyOf(bytes, start), replacement, Arrays.copyOfRange(bytes, end, bytes.length));
    }
}
