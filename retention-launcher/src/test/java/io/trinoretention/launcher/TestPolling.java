package io.trinoretention.launcher;

import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

import static io.trinoretention.launcher.Polling.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestPolling
{
    private final AtomicInteger attemptCount = new AtomicInteger();

    @Test
    void testPollsUntilSatisfied()
            throws Exception
    {
        assertThat(waitUntil(Duration.ofMinutes(1), () -> attemptCount.incrementAndGet() == 4)).isTrue();
    }

    @Test
    void testTimeout()
            throws Exception
    {
        assertThat(waitUntil(Duration.ofMillis(300), () -> false)).isFalse();
    }

    @Test
    void testFailureIsNotRetried()
    {
        assertThatThrownBy(() -> waitUntil(Duration.ofSeconds(1), () -> {
            throw new IOException("attempt " + attemptCount.incrementAndGet());
        }))
                .isInstanceOf(IOException.class)
                .hasMessage("attempt 1");
    }
}
