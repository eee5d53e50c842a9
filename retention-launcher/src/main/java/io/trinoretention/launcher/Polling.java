package io.trinoretention.launcher;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;

import java.io.IOException;
import java.time.Duration;

import static com.google.common.base.Throwables.throwIfInstanceOf;

public final class Polling
{
    public interface Condition
    {
        boolean isSatisfied()
                throws IOException, InterruptedException;
    }

    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);

    private Polling() {}

    /**
     * Polls {@code condition} until it is satisfied or throws. Returns false if {@code timeout} elapses first.
     */
    public static boolean waitUntil(Duration timeout, Condition condition)
            throws IOException, InterruptedException
    {
        RetryPolicy<Boolean> retryPolicy = RetryPolicy.<Boolean>builder()
                .handleIf((satisfied, failure) -> failure == null && !satisfied)
                .withDelay(POLL_INTERVAL)
                .withMaxDuration(timeout)
                .withMaxAttempts(-1)
                .build();
        try {
            return Failsafe.with(retryPolicy).get(condition::isSatisfied);
        }
        catch (FailsafeException e) {
            throwIfInstanceOf(e.getCause(), IOException.class);
            throwIfInstanceOf(e.getCause(), InterruptedException.class);
            throw e;
        }
    }
}
