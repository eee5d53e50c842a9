package io.trinoretention.tests.product;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Runs {@code bin/refresh} for one declared source.
 */
record RefreshJob(Path script, String source, List<String> cliOptions, Map<String, String> environment, String input)
{
    static RefreshJob create(Path script, String source, int port, String user)
    {
        List<String> cliOptions = List.of("--server", "127.0.0.1:" + port, "--user", user);
        return new RefreshJob(script, source, cliOptions, Map.of("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"), "");
    }

    RefreshJob withCliOption(String option)
    {
        return new RefreshJob(script, source, ImmutableList.<String>builder().addAll(cliOptions).add(option).build(), environment, input);
    }

    RefreshJob withVariable(String name, String value)
    {
        Map<String, String> newEnvironment = ImmutableMap.<String, String>builder().putAll(environment).put(name, value).buildOrThrow();
        return new RefreshJob(script, source, cliOptions, newEnvironment, input);
    }

    RefreshJob withInput(String newInput)
    {
        return new RefreshJob(script, source, cliOptions, environment, newInput);
    }

    CommandResult run(String... options)
            throws IOException, InterruptedException
    {
        List<String> command = ImmutableList.<String>builder().add(script.toString(), source).add(options).add("--").addAll(cliOptions).build();
        return CommandResult.runWithInput(input, environment, command);
    }
}
