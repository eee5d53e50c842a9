package io.trinoretention.cli;

import io.trinoretention.cli.dashboard.DashboardCommand;
import io.trinoretention.cli.demo.DemoCommand;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

import static org.assertj.core.api.Assertions.assertThat;

final class TestHelp
{
    @Test
    void testDashboardHelp()
    {
        assertThat(new CommandLine(new DashboardCommand()).getUsageMessage()).contains("--address", "dashboard.zip").doesNotContain("Optional");
    }

    @Test
    void testDemoHelp()
    {
        assertThat(new CommandLine(new DemoCommand()).getUsageMessage()).contains("--port", "%d/%m/%Y").doesNotContain("Optional");
    }
}
