package io.trinoretention.launcher.server;

import io.trinoretention.launcher.Polling;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

import static java.util.concurrent.TimeUnit.SECONDS;

/**
 * Ports, start-up and logs of the server processes on this machine.
 */
public final class Processes
{
    /**
     * A started process and the file that receives its output.
     */
    record LoggedProcess(Process process, Path logFile)
    {
        static LoggedProcess start(ProcessBuilder builder, Path logFile)
                throws IOException
        {
            builder.redirectErrorStream(true);
            builder.redirectOutput(logFile.toFile());
            return new LoggedProcess(builder.start(), logFile);
        }

        String readLogTail()
                throws IOException
        {
            List<String> lines = Files.readAllLines(logFile);
            List<String> tail = lines.subList(Math.max(0, lines.size() - LOG_TAIL_LINE_COUNT), lines.size());
            return "Its log ends:\n" + String.join("\n", tail);
        }
    }

    private static final int LOG_TAIL_LINE_COUNT = 40;
    private static final Duration START_TIMEOUT = Duration.ofMinutes(5);
    private static final int STOP_TIMEOUT_SECONDS = 20;

    private Processes() {}

    /**
     * Returns {@code requestedPort} if it is free on loopback, or any free port if it is 0.
     */
    public static int findFreePort(int requestedPort)
            throws IOException
    {
        try (ServerSocket socket = new ServerSocket(requestedPort, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
        catch (BindException e) {
            throw new IOException("Cannot listen on port %s (%s). Choose another with --port".formatted(requestedPort, e.getMessage()), e);
        }
    }

    /**
     * Polls {@code readinessCheck} until it returns true. Fails if one of {@code processes} exits first, or on timeout.
     */
    static void awaitStartup(String serverName, List<LoggedProcess> processes, Polling.Condition readinessCheck)
            throws IOException, InterruptedException
    {
        boolean ready = Polling.waitUntil(START_TIMEOUT, () -> {
            checkAlive(serverName, processes);
            return readinessCheck.isSatisfied();
        });
        if (!ready) {
            String logTail = processes.getFirst().readLogTail();
            throw new IOException("%s did not start within %s minutes. %s".formatted(serverName, START_TIMEOUT.toMinutes(), logTail));
        }
    }

    /**
     * Sends {@code process} SIGTERM, and SIGKILL on timeout. Returns when it has exited.
     */
    static void stop(Process process)
    {
        process.destroy();
        process.onExit().completeOnTimeout(process, STOP_TIMEOUT_SECONDS, SECONDS).join();
        process.destroyForcibly().onExit().join();
    }

    private static void checkAlive(String serverName, List<LoggedProcess> processes)
            throws IOException
    {
        for (LoggedProcess logged : processes) {
            if (!logged.process().isAlive()) {
                throw new IOException("%s exited with status %s during start-up. %s".formatted(serverName, logged.process().exitValue(), logged.readLogTail()));
            }
        }
    }
}
