package io.trinoretention.server;

import io.trino.server.Server;

/**
 * Trino publishes its server's jars, but no longer a launcher for them.
 */
public final class TrinoServerMain
{
    private TrinoServerMain() {}

    static void main()
    {
        // never outlive the program that started this one, however it ends
        ProcessHandle.current().parent().ifPresent(parent -> {
            var _ = parent.onExit().thenRun(() -> System.exit(0));
        });
        new Server().start(Server.class.getPackage().getImplementationVersion());
    }
}
