package io.trinoretention.plugin;

import io.trino.spi.connector.ConnectorMetadata;
import io.trinoretention.plugin.declaration.DeclarationRepository;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;

import static org.assertj.core.api.Assertions.assertThat;

final class TestLogging
{
    @Test
    void testBrokenDeclarationIsLogged(@TempDir Path directory)
            throws IOException
    {
        Files.writeString(directory.resolve("truncated.json"), "{");
        assertThat(captureLog(RetentionMetadata.class, directory)).anyMatch(message -> message.contains("example.truncated are not listed"));
    }

    @Test
    void testUnreadableDirectoryIsLogged(@TempDir Path directory)
            throws IOException
    {
        Path file = Files.createFile(directory.resolve("not-a-directory"));
        assertThat(captureLog(DeclarationRepository.class, file)).anyMatch(message -> message.contains("not-a-directory"));
    }

    private static List<String> captureLog(Class<?> loggingClass, Path directory)
    {
        List<String> messages = new CopyOnWriteArrayList<>();
        Logger logger = Logger.getLogger(loggingClass.getName());
        logger.setFilter(logRecord -> messages.add(logRecord.getMessage()));
        try {
            ConnectorMetadata metadata = new RetentionMetadata("example", new DeclarationRepository(directory), (_, _) -> Optional.empty(), _ -> false);
            assertThat(metadata.getViews(null, Optional.empty())).isEmpty();
        }
        finally {
            logger.setFilter(null);
        }
        return messages;
    }
}
