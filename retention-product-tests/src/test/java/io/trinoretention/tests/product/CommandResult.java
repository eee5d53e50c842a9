package io.trinoretention.tests.product;

import io.trinoretention.launcher.ProjectFiles;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * The exit status and the combined output of a process. The process has this JDK's tools and the Trino CLI on its path.
 */
record CommandResult(int exitStatus, String output)
{
    static CommandResult run(String... command)
            throws IOException, InterruptedException
    {
        return run(Map.of(), command);
    }

    static CommandResult run(Map<String, String> environment, String... command)
            throws IOException, InterruptedException
    {
        return runWithInput("", environment, List.of(command));
    }

    static CommandResult runWithInput(String input, Map<String, String> environment, List<String> command)
            throws IOException, InterruptedException
    {
        String path = String.join(File.pathSeparator, ProjectFiles.TOOLS.toString(), System.getProperty("java.home") + "/bin", System.getenv("PATH"));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("PATH", path);
        builder.environment().putAll(environment);
        Process process = builder.start();
        process.getOutputStream().write(input.getBytes(UTF_8));
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new CommandResult(process.waitFor(), output);
    }

    /**
     * Returns the output.
     */
    String assertSucceeded()
    {
        assertThat(exitStatus).as(output).isZero();
        return output;
    }

    /**
     * Returns the output.
     */
    String assertFailed()
    {
        assertThat(exitStatus).as(output).isNotZero();
        return output;
    }
}
